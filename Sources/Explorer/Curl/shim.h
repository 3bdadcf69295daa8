// Swift cannot call variadic C functions, so each argument shape of curl_easy_setopt and curl_easy_getinfo gets a wrapper.

#include <curl/curl.h>

static inline void ccurl_set_text(CURL *transfer, CURLoption option, const char *text) {
  curl_easy_setopt(transfer, option, text);
}

static inline void ccurl_set_number(CURL *transfer, CURLoption option, long number) {
  curl_easy_setopt(transfer, option, number);
}

static inline void ccurl_set_size(CURL *transfer, CURLoption option, long size) {
  curl_easy_setopt(transfer, option, (curl_off_t)size);
}

// What the pointer leads to must outlive the transfer.
static inline void ccurl_set_pointer(CURL *transfer, CURLoption option, const void *pointer) {
  curl_easy_setopt(transfer, option, pointer);
}

static inline void ccurl_set_receiver(CURL *transfer, curl_write_callback receive) {
  curl_easy_setopt(transfer, CURLOPT_WRITEFUNCTION, receive);
}

static inline long ccurl_status(CURL *transfer) {
  long status = 0;
  curl_easy_getinfo(transfer, CURLINFO_RESPONSE_CODE, &status);
  return status;
}

static inline const char *ccurl_text(CURL *transfer, CURLINFO info) {
  char *text = NULL;
  curl_easy_getinfo(transfer, info, &text);
  return text;
}

// The result is in a union.
static inline CURLcode ccurl_result(CURLM *transfers) {
  int queued = 0;
  CURLMsg *message = curl_multi_info_read(transfers, &queued);
  return message ? message->data.result : CURLE_FAILED_INIT;
}
