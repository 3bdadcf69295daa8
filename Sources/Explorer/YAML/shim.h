// libyaml's events, in a form that Swift can use whether or not libyaml is installed.

#include <stdbool.h>
#include <stdlib.h>

typedef enum {
  cyaml_failure,
  cyaml_end,
  cyaml_alias,
  cyaml_scalar,
  cyaml_sequence,
  cyaml_mapping,
  cyaml_closing,
  cyaml_other
} cyaml_kind;

// Both count from 0, and a column counts characters.
typedef struct {
  long line, column;
} cyaml_mark;

// Its strings last until the next event.
typedef struct {
  cyaml_kind kind;
  // A scalar, or the reason for a failure.
  const unsigned char *text;
  long length;
  const unsigned char *anchor, *tag;
  bool is_plain;
  cyaml_mark start, end;
  // For a byte that is no text, which has no mark; otherwise -1.
  long offset;
} cyaml_event;

#if __has_include(<yaml.h>)
#include "library.h"

typedef struct {
  yaml_parser_t parser;
  yaml_event_t event;
} cyaml_reader;

static inline cyaml_reader *cyaml_open(const unsigned char *bytes, long count) {
  cyaml_reader *reader = calloc(1, sizeof *reader);
  if (!reader || !yaml_parser_initialize(&reader->parser)) abort();
  yaml_parser_set_input_string(&reader->parser, bytes, (size_t)count);
  return reader;
}

static inline void cyaml_close(cyaml_reader *reader) {
  yaml_event_delete(&reader->event);
  yaml_parser_delete(&reader->parser);
  free(reader);
}

static inline cyaml_mark cyaml_mark_of(yaml_mark_t mark) { return (cyaml_mark){(long)mark.line, (long)mark.column}; }

static inline cyaml_event cyaml_next(cyaml_reader *reader) {
  yaml_event_t *own = &reader->event;
  cyaml_event event = {.kind = cyaml_other, .offset = -1};
  yaml_event_delete(own);
  if (!yaml_parser_parse(&reader->parser, own)) {
    event.kind = cyaml_failure;
    event.text = (const unsigned char *)reader->parser.problem;
    event.start = cyaml_mark_of(reader->parser.problem_mark);
    if (reader->parser.error == YAML_READER_ERROR) event.offset = (long)reader->parser.problem_offset;
    return event;
  }
  event.start = cyaml_mark_of(own->start_mark);
  event.end = cyaml_mark_of(own->end_mark);
  switch (own->type) {
  case YAML_STREAM_END_EVENT:
    event.kind = cyaml_end;
    break;
  case YAML_ALIAS_EVENT:
    event.kind = cyaml_alias;
    event.anchor = own->data.alias.anchor;
    break;
  case YAML_SCALAR_EVENT:
    event.kind = cyaml_scalar;
    event.text = own->data.scalar.value;
    event.length = (long)own->data.scalar.length;
    event.anchor = own->data.scalar.anchor;
    event.tag = own->data.scalar.tag;
    event.is_plain = own->data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
    break;
  case YAML_SEQUENCE_START_EVENT:
    event.kind = cyaml_sequence;
    event.anchor = own->data.sequence_start.anchor;
    break;
  case YAML_MAPPING_START_EVENT:
    event.kind = cyaml_mapping;
    event.anchor = own->data.mapping_start.anchor;
    break;
  case YAML_SEQUENCE_END_EVENT:
  case YAML_MAPPING_END_EVENT:
    event.kind = cyaml_closing;
    break;
  default:
    break;
  }
  return event;
}

#else

typedef struct {
  char unused;
} cyaml_reader;

static inline cyaml_reader *cyaml_open(const unsigned char *bytes, long count) { return NULL; }
static inline void cyaml_close(cyaml_reader *reader) {}
static inline cyaml_event cyaml_next(cyaml_reader *reader) { return (cyaml_event){.kind = cyaml_end}; }

#endif
