// Swift cannot call variadic C functions, so each argument shape of el_set and history gets a wrapper.
// Only calls that Apple's older libedit also has are used.

#include <histedit.h>
#include <langinfo.h>
#include <locale.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>

typedef unsigned char (*cedit_action)(EditLine *, int);
typedef char *(*cedit_prompt)(EditLine *);

static inline EditLine *cedit_open(const char *name, int input) {
  FILE *stream = input == 0 ? stdin : fdopen(input, "r");
  return stream ? el_init(name, stream, stdout, stderr) : NULL;
}

static inline void cedit_flush(void) { fflush(stdout); }

static inline void cedit_configure(EditLine *editor, History *entries, int capacity, cedit_prompt prompt) {
  HistEvent event;
  history(entries, &event, H_SETSIZE, capacity);
  history(entries, &event, H_SETUNIQUE, 1);
  el_set(editor, EL_HIST, history, entries);
  el_set(editor, EL_EDITOR, "emacs");
  el_set(editor, EL_SIGNAL, 1);
  el_set(editor, EL_PROMPT_ESC, prompt, '\1');
}

// The name must outlive the editor.
static inline void cedit_add_action(EditLine *editor, const char *name, cedit_action action) {
  el_set(editor, EL_ADDFN, name, name, action);
}

static inline void cedit_bind(EditLine *editor, const char *keys, const char *action) {
  el_set(editor, EL_BIND, keys, action, NULL);
}

static inline void cedit_set_terminal(EditLine *editor, const char *mode, const char *flag) {
  el_set(editor, EL_SETTY, mode, flag, NULL);
}

static inline void cedit_redraw(EditLine *editor) { el_set(editor, EL_REFRESH); }

static inline void cedit_remember(History *entries, const char *line) {
  HistEvent event;
  history(entries, &event, H_ENTER, line);
}

static inline int cedit_locale_is_utf8(void) { return strcmp(nl_langinfo(CODESET), "UTF-8") == 0; }

// Leaves both at zero if the descriptor is not a terminal.
static inline void cedit_window_size(int descriptor, int *columns, int *rows) {
  struct winsize size = {0};
  ioctl(descriptor, TIOCGWINSZ, &size);
  *columns = size.ws_col;
  *rows = size.ws_row;
}
