import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerDocuments
@testable import ExplorerShell

@Suite struct PlantedSecretTests {
  private func redacted(_ json: String) -> String {
    let report = Shell(json: json)("export - --redact")
    #expect(report.status == .ok, "\(report.text)")
    return report.json
  }

  private static func encoded(_ text: String) -> String {
    text.addingPercentEncoding(withAllowedCharacters: .alphanumerics) ?? ""
  }

  /// Each gives away that its value is secret.
  static let tells: [@Sendable (String) -> String] = [
    { #"{"password": \#($0.quoted)}"# }, { #"{"Name": "X-Api-Key", "Value": \#($0.quoted)}"# },
    { #"[["Authorization", \#(("Bearer " + $0).quoted)]]"# },
    { #"{"cookies": [{"name": "c", "value": \#($0.quoted)}]}"# }, { #"{"text": "user=a&passwd=\#(encoded($0))"}"# },
    { #"{"url": "https://me:\#(encoded($0))@h.test/"}"# },
    { #"{"body": \#(#"{"a": {"token": \#($0.quoted)}}"#.quoted)}"# },
    { #"{"cut": \#(#"{"secret": \#($0.quoted), "a": ["#.quoted)}"# },
    { #"{"Set-Cookie": "id=\#(encoded($0)); Path=/"}"# },
    { #"{"next": "https://h.test/?q=\#(encoded(#"{"pwd": \#($0.quoted)}"#))"}"# },
    { #"{"auth": "Basic \#(Data("me:\($0)".utf8).base64EncodedString())"}"# },
  ]

  /// These say nothing of it.
  static let copies: [@Sendable (String) -> String] = [
    { $0.quoted }, { "it was \($0), then".quoted }, { "https://h.test/a/\(encoded($0))?b=1".quoted },
    { "a=1&b=\(encoded($0))".quoted },
    { #"{\#($0.quoted): 1}"# }, { #"[{"x": \#($0.quoted)}]"#.quoted }, { "v2\($0)x".quoted },
    { #"{"type": \#($0.quoted)}"# },
    { Data(#"{"echo": \#($0.quoted)}"#.utf8).base64EncodedString().quoted },
  ]

  @Test(arguments: 0..<60) func aSecretThatIsSeenOnceIsGoneEverywhere(seed: Int) throws {
    var random = SeededRandom(seed)
    let halves = (0..<2).map { _ in String((0..<6).map { _ in random.pick(Array("QWXZJqwxzj234789")) }) }
    let secret = halves.joined(separator: random.pick(["", "", "-", "/", "+", " ", "é", "&"]))
    let parts = (Self.copies + [Self.tells[seed % Self.tells.count]]).shuffled(using: &random).map { $0(secret) }
    let result = try #require(Document(json: redacted("[\(parts.joined(separator: ", "))]")))
    let texts = result.children(of: result.root).map { node in
      result.printed(node)
        + (result.string(at: node).flatMap { Data(base64Encoded: $0) }.map { String(decoding: $0, as: UTF8.self) } ?? "")
    }
    #expect(texts.filter { text in halves.contains(where: text.contains) } == [], "\(secret)")
  }

  @Test(arguments: [
    ("4242424242424242", "42424242"), ("paid with 4111 1111 1111 1111.", "1111 1111"), ("3782-822463-10005", "822463"),
    ("GB29NWBK60161331926819", "NWBK"), ("to DE89 3704 0044 0532 0130 00, please", "3704"),
    ("tel:+14155550199", "5550199"),
    ("415-555-0166", "0166"), ("call (415) 555-0177 or so", "0177"), ("on +44 20 7946 0958", "7946"),
    ("SSN 078-05-1120", "1120"),
    ("mailto:ceo@corp.test", "ceo"), ("Server=db;Password=S3cretPw;", "S3cretPw"), ("Basic amFuZTpodW50ZXIy", "amFu"),
    ("-----BEGIN RSA PRIVATE KEY-----\nMIIEow\nIBAAK\n-----END RSA PRIVATE KEY-----", "IBAAK"),
    ("from 203.0.113.9 today", "113.9"),
    ("Cookie: a=crumb; b=morsel", "morsel"), ("<password>xmlpw</password>", "xmlpw"),
    (#"<w:Password Type="t">xmlpw</w:Password>"#, "xmlpw"),
    ("<token><![CDATA[xmlpw]]></token>", "xmlpw"), (#"<add key="password" value="xmlpw"/>"#, "xmlpw"),
    ("Content-Disposition: form-data; name=\"pin\"\r\nContent-Type: text/plain\r\n\r\nmultipw\r\n--b--", "multipw"),
    ("--b\r\nContent-Disposition: form-data; name=\"password\"\r\n\r\nmultipw\r\n--b--", "multipw"),
    ("the key sk_test_4eC39HqLyjWDarj was", "4eC39"),
  ])
  func aValueIsKnownByItsForm(text: String, part: String) {
    #expect(!redacted(#"{"a": \#(text.quoted)}"#).contains(part))
  }

  @Test(arguments: [
    "4242424242424241", "GB28NWBK60161331926819", "2024-01-15 09:30:00", "1705311000123",
    "3F2C8A10-7712-4551-8821-0A9B6C4D5E77",
    "Basic information", "the token: a word", "logo@2x.png", "1.2.3", "12 345 678", "https://h.test/a?page=2&sort=name",
    "skeleton_of_a_leaf", "Chrome/120.0.0.0", #"<add key="colour" value="red"/><title>Tide</title>"#,
    "eyJwYWdlIjoyLCJzb3J0IjoiYXNjIn0=",
  ])
  func itsNearMissStays(text: String) {
    #expect(redacted("[\(text.quoted)]") == "[\(text.quoted)]")
  }

  @Test func numbersAndNamesOfPairsAreHandled() {
    let json =
      #"{"pin":123,"backup_codes":[83920174],"card":{"number":"1234567890"},"fields":[{"label":"Phone","value":"4155550144"}],"sort":["token","name"]}"#
    let result = redacted(json)
    #expect(["123,", "83920174", "1234567890", "4155550144"].filter(result.contains) == [])
    #expect(result.contains(#""label":"Phone""#) && result.contains(#"["token","name"]"#))
  }

  @Test func aLongResultPointsToRedactAll() {
    let long = "[" + Array(repeating: #"{"name": "Ann"}"#, count: 500).joined(separator: ",") + "]"
    #expect(Shell(json: long)("export - --redact").text.contains("--redact-all"))
    #expect(!Shell(json: long)("export - --redact --keep 2").text.contains("--redact-all"))
  }

  @Test func aSecretThatIsAPlainWordRenamesNoKey() {
    let result = redacted(
      #"{"cookie":"view=list","list":1,"kind":"list","password":"password","jwk":{"kty":"EC","d":"X4cT"}}"#)
    #expect(
      result.contains(#""list":1,"kind":"list","password":"#) && !result.contains(#":"password""#)
        && !result.contains("X4cT"))
  }

  @Test(arguments: [("curl -u me:Qw7zXj h", false), ("curl --user 'Qw7zXj:' h", false), ("run -u 1000:Qw7zXj h", true)])
  func aLoginIsKnownAsCurlTakesIt(text: String, isKept: Bool) {
    #expect(redacted("[\(text.quoted)]").contains("Qw7zXj") == isKept)
  }

  @Test(arguments: [
    ("curl -H 'Cookie: theme=dark; keep=Qw7zXj' h", false), ("curl -ume:Qw7zXj h", false),
    ("run --api-key Qw7zXj", false),
    ("<key>password</key>\n<string>Qw7zXj</string>", false), (#"<input name="csrf_token" value="Qw7zXj">"#, false),
    (#"<string name="api_key">Qw7zXj</string>"#, false), ("form-data; name=token\r\n\r\nQw7zXj\r\n", false),
    ("<input name=\"password\"\nvalue=\"Qw7zXj", false), ("<input value='Qw7zXj' type=password>", false),
    (#"run --password "two Qw7zXj""#, false), (#"<field name="Qw7zXj" type="text"/>"#, true), ("Qw7zXj <b name=", true),
    ("PGPASSWORD=Qw7zXj psql", false), (#"<input name="Qw7zXj" type="text">"#, true),
    (#"<user name="Qw7zXj"/>"#, false),
    ("run --colour Qw7zXj", true), ("<key>colour</key><string>Qw7zXj</string>", true),
  ])
  func aValueIsSecretByTheNameBesideIt(text: String, isKept: Bool) {
    #expect(redacted("[\(text.quoted)]").contains("Qw7zXj") == isKept)
  }

  @Test(arguments: [("--password", false), ("--colour", true)])
  func anArgumentIsSecretByTheOptionBeforeIt(option: String, isKept: Bool) {
    #expect(redacted(#"["run", "\#(option)", "Qw7zXj"]"#).contains("Qw7zXj") == isKept)
  }

  @Test(arguments: [
    (#"put h[?@.name=="Authorization"].value "Qw7zXj""#, false), (#"put card "4242 4242 4242 4242""#, false),
    (#"put h[?@.name=="Accept"].value "Qw7zXj""#, true),
  ])
  func whatIsPutIsMaskedByItsPathOrItsForm(line: String, isKept: Bool) {
    #expect((RedactedLine(line, environment: [:]).text == line) == isKept)
  }
}
