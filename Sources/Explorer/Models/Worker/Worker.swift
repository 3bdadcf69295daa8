import ExplorerCore
import Foundation

/// The shell's side of a process that runs the user's models, so that a trap or an endless loop costs one command.
final class Worker {
  /// The worker ended, or had to be ended, in the middle of a job.
  struct Death: Error {
    enum Cause: Equatable {
      case ended(ChildProcess.Ending)
      case madeNoProgress(seconds: Double)
      case ranOutOfMemory
    }

    let cause: Cause
    let page: WorkerPage
    let output: String
  }

  let libraries: [CompiledModels]
  private let process: ChildProcess
  private let requests: Channel
  private let replies: Channel
  private let output: Channel
  private let page: UnsafeMutablePointer<WorkerPage>
  private let patience: Double
  private var hasSentModels: Bool = false
  private weak var sentDocument: Document?

  init(libraries: [CompiledModels], host: HostProgram, folder: String) throws {
    guard let executable = host.executablePath else { throw RequestError("there is no program to run the models in") }
    let path = "\(folder)/page-\(UUID().uuidString)"
    let descriptor = open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0o600)
    let nothing = open("/dev/null", O_RDONLY | O_CLOEXEC)
    unlink(path)
    defer { for end in [descriptor, nothing] { close(end) } }
    let blank = withUnsafeBytes(of: WorkerPage()) { Files.write($0, to: descriptor) }
    guard blank, let page = WorkerPage.map(descriptor) else {
      throw RequestError.system("cannot share memory with the models' process")
    }
    page.pointee.memoryLimit =
      Int(min(host.environment["JSON_EXPLORER_MODEL_MEGABYTES"].flatMap(UInt32.init) ?? 2000, 1 << 30)) * 1_000_000
    self.page = page
    self.libraries = libraries
    patience = host.environment["JSON_EXPLORER_MODEL_SECONDS"].flatMap(Double.init) ?? 5
    requests = try Channel()
    replies = try Channel()
    output = try Channel()
    process = try ChildProcess(
      [executable, WorkerProcess.flag],
      environment: host.childEnvironment.merging(["SWIFT_BACKTRACE": "enable=no"]) { $1 },
      descriptors: [
        0: nothing, 1: output.writer, 2: output.writer, WorkerProtocol.requests: requests.reader,
        WorkerProtocol.replies: replies.writer,
        WorkerProtocol.page: descriptor,
      ])
    requests.closeReader()
    replies.closeWriter()
    output.closeWriter()
  }

  deinit {
    process.stop()
    munmap(page, MemoryLayout<WorkerPage>.stride)
  }

  /// Whether it has ended since its last job, in which case its reply pipe reads as closed.
  var hasEnded: Bool { Files.waitForInput(on: replies.reader, milliseconds: 0) }

  /// - Throws: `Death` or `Interrupted`, after which this worker is of no more use, or the job's `RequestError`.
  func run(_ job: Job, on document: Document?, activity: Activity) throws -> JobResult {
    var request = WorkerProtocol.Request(job: job, libraries: hasSentModels ? nil : libraries)
    let fresh = document === sentDocument ? nil : document
    request.document = fresh.map { .init(name: $0.source.name, recipe: $0.recipe, byteCount: $0.source.buffer.count) }
    sentDocument = document ?? sentDocument
    return try exchange(request, followedBy: [fresh].compactMap { $0 }, activity: activity)[0]
  }

  /// There are fewer results than inputs if one has left the worker unfit for more.
  func run(_ job: Job, onEach inputs: [DecodeRequest.Input], activity: Activity) throws -> [JobResult] {
    var batch = WorkerProtocol.Request.Batch(byteCounts: inputs.map(\.document.source.buffer.count), places: [:])
    for (position, input) in inputs.enumerated() {
      let place = WorkerProtocol.Request.Batch.Place(
        recipe: input.document.recipe, level: input.level, selection: input.selection)
      if place != WorkerProtocol.Request.Batch.Place() { batch.places[position] = place }
    }
    return try exchange(
      WorkerProtocol.Request(job: job, batch: batch), followedBy: inputs.map(\.document), activity: activity)
  }

  private func exchange(_ request: WorkerProtocol.Request, followedBy documents: [Document], activity: Activity) throws
    -> [JobResult]
  {
    page.pointee.vitals = Activity.Vitals()
    page.pointee.candidate = 0
    var isOpen = WorkerProtocol.send(request, to: requests.writer)
    for document in documents where isOpen {
      isOpen = Files.write(UnsafeRawBufferPointer(document.source.buffer.bytes), to: requests.writer)
    }
    hasSentModels = true
    let (reply, printed) = try awaitReply(activity: activity)
    var results: [JobResult] = []
    switch try JSONDecoder().decode(WorkerProtocol.Reply.self, from: reply) {
    case .refusal(let error): throw error
    case .result(let result): results = [result]
    case .results(let changes):
      for change in changes { results.append(change ?? results.last ?? JobResult()) }
    }
    if !results.isEmpty { results[0].printed = printed }
    return results
  }

  private func awaitReply(activity: Activity) throws -> (Data, printed: String) {
    var reply = Data()
    var printed = Data()
    var progress = page.pointee.vitals.progress
    var since = Date()
    let collectOutput = { [output] in
      for _ in 0..<64 where Files.waitForInput(on: output.reader, milliseconds: 0) && output.read(into: &printed) {}
      // The start is for the user to read, and the end holds a trap's message.
      if printed.count > 1 << 16 { printed = printed.prefix(1 << 15) + Data("\n…\n".utf8) + printed.suffix(1 << 14) }
    }
    let death = { [process, page] (cause: Death.Cause?) -> Death in
      var ending = cause == nil ? process.wait() : process.stop()
      if page.pointee.fatalSignal != 0 { ending = .signalled(page.pointee.fatalSignal) }
      collectOutput()
      let cause = cause ?? (page.pointee.isOutOfMemory ? .ranOutOfMemory : .ended(ending))
      return Death(cause: cause, page: page.pointee, output: String(decoding: printed, as: UTF8.self))
    }
    while WorkerProtocol.length(in: reply).map({ reply.count < $0 + 8 }) ?? true {
      var ends = [replies.reader, output.reader].map { pollfd(fd: $0, events: Int16(POLLIN), revents: 0) }
      poll(&ends, 2, 50)
      try activity.check()
      if ends[1].revents != 0 { collectOutput() }
      if ends[0].revents != 0, !replies.read(into: &reply) { throw death(nil) }
      if page.pointee.vitals.progress != progress || !page.pointee.vitals.isDecoding {
        progress = page.pointee.vitals.progress
        since = Date()
      }
      if -since.timeIntervalSinceNow > patience { throw death(.madeNoProgress(seconds: patience)) }
    }
    collectOutput()
    return (reply.dropFirst(8), String(decoding: printed, as: UTF8.self))
  }
}
