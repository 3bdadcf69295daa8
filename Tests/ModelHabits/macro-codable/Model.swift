import MetaCodable

@Codable struct Person { @CodedAt("full_name") let name: String }
