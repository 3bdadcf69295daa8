import ExplorerCore
import Foundation

/// The worker's side: loads the compiled models, and runs jobs until the shell goes away.
package enum WorkerProcess {
  /// The argument that makes the executable a worker.
  package static let flag: String = "--serve-as-model-worker"

  /// What decoding a document may take, for each of its bytes.
  private static let memoryPerByte: Int = 30

  package static func serve() -> Never {
    guard let page = WorkerPage.map(WorkerProtocol.page) else { exit(2) }
    let activity = Activity(sharing: UnsafeMutableRawPointer(page).assumingMemoryBound(to: Activity.Vitals.self))
    let ownMemoryLimit = page.pointee.memoryLimit
    var noCoreFiles = rlimit(rlim_cur: 0, rlim_max: 0)
    #if os(Linux)
      setrlimit(Int32(RLIMIT_CORE.rawValue), &noCoreFiles)
    #else
      setrlimit(RLIMIT_CORE, &noCoreFiles)
    #endif
    watch(page)
    var library: Result<LoadedModels, RequestError> = .failure(RequestError("no models are loaded"))
    var document = Document(json: "null")
    while let request = nextRequest(activity) {
      let reply: WorkerProtocol.Reply
      do {
        if let header = request.document {
          document = nil
          let buffer = try ByteBuffer(
            reading: WorkerProtocol.requests, named: header.name, upTo: header.byteCount, activity: activity)
          // What is watched is the peak, so the room that the largest document had stays.
          page.pointee.memoryLimit = max(page.pointee.memoryLimit, ownMemoryLimit + memoryPerByte * header.byteCount)
          document = try Document(source: SourceText(name: header.name, buffer: buffer), recipe: header.recipe)
        }
        if let libraries = request.libraries {
          library = Result { () throws(RequestError) in try LoadedModels(libraries, page: page, activity: activity) }
        }
        guard let document else { throw RequestError("the worker has no document") }
        reply = .result(try library.get().run(request.job, on: document))
      } catch {
        reply = .refusal(error as? RequestError ?? RequestError("the model threw: \(error)"))
      }
      fflush(nil)
      guard WorkerProtocol.send(reply, to: WorkerProtocol.replies) else { break }
    }
    _exit(0)
  }

  private static func nextRequest(_ activity: Activity) -> WorkerProtocol.Request? {
    let read = { (count: Int) in
      try? ByteBuffer(reading: WorkerProtocol.requests, named: "", upTo: count, activity: activity).data()
    }
    return read(8).flatMap(WorkerProtocol.length).flatMap(read).flatMap {
      try? JSONDecoder().decode(WorkerProtocol.Request.self, from: $0)
    }
  }

  /// Ends the process when the shell has gone, or when memory runs away; a model in a loop would notice neither.
  private static func watch(_ shared: UnsafeMutablePointer<WorkerPage>) {
    nonisolated(unsafe) let page = shared
    // The peak that a process starts with is its parent's.
    let shell = getppid()
    let inherited = peakMemory
    Thread.detachNewThread {
      while getppid() == shell {
        if peakMemory - inherited > page.pointee.memoryLimit {
          page.pointee.isOutOfMemory = true
          break
        }
        usleep(20_000)
      }
      kill(0, SIGKILL)
    }
  }

  private static var peakMemory: Int {
    var usage = rusage()
    #if os(Linux)
      getrusage(RUSAGE_SELF.rawValue, &usage)
      return usage.ru_maxrss * 1024
    #else
      getrusage(RUSAGE_SELF, &usage)
      return usage.ru_maxrss
    #endif
  }
}
