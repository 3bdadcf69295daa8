import CCurl
import ExplorerCore
import ExplorerShell
import Foundation

/// One request and its reply, through libcurl. It follows no redirect, and keeps no cookies, credentials or cache.
final class HTTPTransfer {
  private let request: HTTPRequest
  private let showProgress: (String) -> Void
  private let handle: UnsafeMutableRawPointer? = curl_easy_init()
  private var headers: UnsafeMutablePointer<curl_slist>?
  private let body: ByteBuffer
  private var failure: RequestError?

  init(_ request: HTTPRequest, showProgress: @escaping (String) -> Void) throws {
    self.request = request
    self.showProgress = showProgress
    body = try ByteBuffer()
    for (name, value) in request.headers {
      // With nothing after a colon, libcurl would take the header out.
      headers = curl_slist_append(headers, value.isEmpty ? "\(name);" : "\(name): \(value)")
    }
    // Or else it would wait for the server's leave before it sent a large body.
    headers = curl_slist_append(headers, "Expect:")
    // With an empty body, it would make up a type.
    if !request.headers.contains(where: { $0.name.lowercased() == "content-type" }) {
      headers = curl_slist_append(headers, "Content-Type:")
    }
    setOptions()
  }

  deinit {
    curl_easy_cleanup(handle)
    curl_slist_free_all(headers)
  }

  private func setOptions() {
    ccurl_set_text(handle, CURLOPT_URL, request.address.text)
    ccurl_set_text(handle, CURLOPT_CUSTOMREQUEST, request.method)
    ccurl_set_number(handle, CURLOPT_NOBODY, request.method == "HEAD" ? 1 : 0)
    ccurl_set_number(handle, CURLOPT_NOSIGNAL, 1)
    // The empty text asks for every encoding that it can unpack.
    ccurl_set_text(handle, CURLOPT_ACCEPT_ENCODING, "")
    ccurl_set_size(handle, CURLOPT_MAXFILESIZE_LARGE, ByteBuffer.limit)
    ccurl_set_pointer(handle, CURLOPT_HTTPHEADER, headers)
    // A server may refuse these without a length, even if there is no body.
    if let data = request.body ?? (["POST", "PUT", "PATCH"].contains(request.method) ? Data() : nil) {
      ccurl_set_size(handle, CURLOPT_POSTFIELDSIZE_LARGE, data.count)
      (Array(data) + [0]).withUnsafeBytes { ccurl_set_pointer(handle, CURLOPT_COPYPOSTFIELDS, $0.baseAddress) }
    }
    ccurl_set_pointer(handle, CURLOPT_WRITEDATA, Unmanaged.passUnretained(self).toOpaque())
    ccurl_set_receiver(handle) { bytes, _, count, transfer in
      guard let bytes, let transfer else { return 0 }
      return Unmanaged<HTTPTransfer>.fromOpaque(transfer).takeUnretainedValue().receive(
        Data(bytes: bytes, count: count))
    }
  }

  /// Returns how many bytes were taken. Fewer than all ends the transfer.
  private func receive(_ data: Data) -> Int {
    do {
      try body.append(data)
      showProgress("received \(body.count.asByteSize)")
      return data.count
    } catch {
      failure = error
      return 0
    }
  }

  /// Returns the reply, and where it redirects to. `check` is called about 20 times a second, and may throw.
  func run(checking check: () throws -> Void) throws -> (reply: HTTPReply, redirect: String?) {
    let transfers = curl_multi_init()
    curl_multi_add_handle(transfers, handle)
    defer {
      curl_multi_remove_handle(transfers, handle)
      curl_multi_cleanup(transfers)
    }
    var running: Int32 = 0
    while curl_multi_perform(transfers, &running) == CURLM_OK, running > 0 {
      try check()
      curl_multi_poll(transfers, nil, 0, 50, nil)
    }
    let result = ccurl_result(transfers)
    guard result != CURLE_FILESIZE_EXCEEDED else { throw ByteBuffer.tooLarge }
    guard result == CURLE_OK else {
      let reason = String(cString: curl_easy_strerror(result))
      throw failure ?? RequestError("cannot load from \(request.url.hostAndPort): \(reason)")
    }
    let text = { [handle] (info: CURLINFO) in ccurl_text(handle, info).map { String(cString: $0) } }
    let reply = HTTPReply(
      status: ccurl_status(handle), contentType: text(CURLINFO_CONTENT_TYPE), url: request.url, body: body)
    return (reply, text(CURLINFO_REDIRECT_URL))
  }
}

extension URL {
  var hostAndPort: String { (host ?? "") + (port.map { ":\($0)" } ?? "") }
}
