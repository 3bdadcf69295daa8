import ExplorerCore

/// The sorts of value that `export --redact` replaces, and the keys that give them away.
package enum PersonalValue: CaseIterable {
  case name, email, phone, address, coordinate, birthDate, networkAddress, accountNumber, secret
  /// A URL or a text with one of the others in it.
  case mention

  private static let keyWords: [(sort: PersonalValue, words: Set<String>)] = [
    (
      .secret,
      [
        "token", "secret", "password", "passwd", "pwd", "passphrase", "passcode", "apikey", "accesskey", "secretkey",
        "privatekey", "licensekey", "authorization", "auth", "credential", "cookie", "session", "sessionid", "jwt",
        "signature", "sig", "otp", "pin", "modhash", "passwordhash", "salt", "nonce", "bearer", "recoverycodes",
        "backupcodes", "csrf", "xsrf", "csrftoken", "sid", "phpsessid", "jsessionid", "hmac", "pass", "pw", "verifier",
        "mnemonic", "pgpassword", "sshpass",
      ]
    ),
    (.email, ["email", "mail", "emailaddress"]),
    (.networkAddress, ["ip", "ipaddress", "ipv4", "ipv6", "mac", "macaddress", "remoteaddr"]),
    (.phone, ["phone", "telephone", "tel", "mobile", "fax", "cell", "phonenumber", "msisdn"]),
    (.birthDate, ["birthday", "birthdate", "birth", "dob", "born"]),
    (
      .accountNumber,
      [
        "ssn", "iban", "bic", "cardnumber", "creditcard", "pan", "cvv", "cvc", "last4", "accountnumber", "passport",
        "routingnumber", "taxid", "vat", "nationalid", "deviceid", "udid", "idfa", "imei", "securitynumber", "sortcode",
        "fingerprint",
      ]
    ),
    (
      .coordinate,
      ["lat", "latitude", "lon", "lng", "longitude", "coordinate", "geo", "loc", "latlng", "latlon", "lnglat"]
    ),
    (
      .address,
      [
        "address", "addr", "street", "city", "town", "zip", "zipcode", "postcode", "postal", "postalcode", "location",
        "line1", "line2",
      ]
    ),
    (
      .name,
      [
        "name", "firstname", "lastname", "middlename", "surname", "fullname", "nickname", "username", "displayname",
        "login", "handle", "acct", "author", "company", "employer", "bio", "by", "reviewer", "holder", "cardholder",
        "skype", "twitter", "fname", "lname", "customer", "recipient",
      ]
    ),
  ]
  /// A key that ends so describes a value and is not one, as `token_type` does. A model may well read it as an enum.
  private static let describingWords: Set<String> = [
    "type", "kind", "status", "state", "role", "label", "format", "count", "verified", "at", "in", "date", "time",
    "country", "currency", "locale", "language", "timezone", "method", "scope", "typename", "visibility", "association",
    "endpoint",
  ]
  /// These have a name, as in `file_name`, and are no one.
  private static let things: Set<String> = [
    "file", "class", "type", "event", "field", "operation", "method", "icon", "provider", "plan", "product", "label",
    "category", "tag", "genre",
  ]
  /// Before `name`, these make it a person's wherever it stands in a key.
  private static let namingWords: Set<String> = [
    "first", "last", "middle", "given", "family", "full", "real", "display",
  ]

  static func describes(key: String) -> Bool {
    SwiftName.words(in: key).last.map { describingWords.contains($0.lowercased()) } == true
  }

  /// What a key says of its value, which may be in an object that is personal as a whole.
  init?(key: String, under outerKey: String, within outer: PersonalValue?) {
    let words = SwiftName.words(in: key).map { $0.lowercased() }
    let owner = words == ["name"] ? [Inflection.singular(of: outerKey).lowercased(), outerKey.lowercased()] : words
    let stems = words.map { $0.hasSuffix("s") && !$0.hasSuffix("ss") ? String($0.dropLast()) : $0 }
    let unnumbered = words.map { String($0.reversed().drop(while: \.isNumber).reversed()) }
    let terms = Set(words + stems + unnumbered + zip(words, words.dropFirst()).map { $0 + $1 })
    let joined = outerKey.lowercased() + words.joined()
    // `number` under `card` says as much as `card_number`.
    let split = words.count == 1 && !outerKey.isEmpty ? Self.keyWords.first { $0.words.contains(joined) }?.sort : nil
    let named = (split == .name ? nil : split) ?? Self.keyWords.first { !$0.words.isDisjoint(with: terms) }?.sort
    if named == .birthDate {
      self = .birthDate
      return
    }
    guard !Self.describes(key: key), named != .name || Self.things.isDisjoint(with: owner)
    else { return nil }
    // Of `author_flair_text`, `sort_by` and `author_id`, none is the author's name.
    let isNameItself =
      Self.keyWords.last?.words.isDisjoint(with: stems.suffix(1)) == false
      || zip(words, words.dropFirst()).contains { Self.namingWords.contains($0) && $1 == "name" }
    let isDoer = words.last != "by" || words.count == 1 || words[words.count - 2].hasSuffix("ed")
    if let named, named != .name || (isNameItself && isDoer) {
      self = named
    } else if let outer, words != ["id"], outer.covers(key: words) {
      self = outer
    } else {
      return nil
    }
  }

  /// An author or a session is a record with all sorts in it, while every part of an address is the address.
  private func covers(key words: [String]) -> Bool {
    switch self {
    case .name: words.count == 1 && Self.namingWords.contains(words[0])
    case .secret: ["key", "value", "access", "refresh", "hash", "code"].contains(words.last)
    default: true
    }
  }

  package func counting(_ count: Int) -> String {
    switch self {
    case .name: count.counting("name")
    case .email: count.counting("email address", "email addresses")
    case .phone: count.counting("phone number")
    case .address: count.counting("part of an address", "parts of addresses")
    case .coordinate: count.counting("coordinate")
    case .birthDate: count.counting("date of birth", "dates of birth")
    case .networkAddress: count.counting("network address", "network addresses")
    case .accountNumber: count.counting("account number")
    case .secret: count.counting("secret")
    case .mention: count.counting("mention") + " in URLs and texts"
    }
  }
}
