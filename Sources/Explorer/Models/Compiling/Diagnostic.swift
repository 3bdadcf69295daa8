import ExplorerSyntax

/// The kinds of the compiler's messages that are answered each in its own way.
enum Diagnostic {
  /// Nothing here declares the name.
  case absentType, absentValue, absentMember, absentAttribute, absentMacro, unexpandedMacro, unavailable
  case nonconformance, noInitializers, missingRequiredInitializer, redeclaration, ambiguity
  /// A modifier that has no meaning without a superclass or Objective-C.
  case needlessOverride, needlessOptional, needlessRequired, needlessWeak
  /// Only Objective-C allows that.
  case overrideInExtension
  /// The notes on why `Decodable` cannot be synthesized.
  case undecodableProperty, propertyWithoutKey, keyWithoutProperty
  /// The note on why `Equatable` or `Hashable` cannot.
  case incomparableProperty
  /// A mistake that no system would take.
  case plainMistake
  /// Something outside every declaration, such as a script's statements, which a slice leaves out.
  case outsideDeclarations
  case warningDirective
  /// The warning that a string will show `Optional(…)`.
  case optionalInterpolation
  /// The warnings that an optional becomes `Any`, that `.none` is taken for nil, and that `flatMap` now drops nils.
  case optionalMisread
  case other

  /// `name` is what `-debug-diagnostic-names` prints. These are the names of Swift 6.0 and 6.3.
  init(name: String, about subject: String?) {
    switch name {
    case "cannot_find_type_in_scope", "cannot_find_type_in_scope_did_you_mean", "invalid_member_type",
      "invalid_member_reference", "no_module_type":
      self = .absentType
    case "cannot_find_in_scope", "cannot_find_in_scope_corrected": self = .absentValue
    case "could_not_find_value_member", "could_not_find_value_member_corrected", "could_not_find_type_member",
      "could_not_find_type_member_corrected", "could_not_find_tuple_member", "no_member_of_module":
      self = .absentMember
    case "unknown_attribute", "unknown_attr_name": self = .absentAttribute
    case "macro_undefined": self = .absentMacro
    case "external_macro_not_found": self = .unexpandedMacro
    case "availability_decl_unavailable": self = .unavailable
    case "type_does_not_conform": self = .nonconformance
    case "class_without_init": self = .noInitializers
    case "required_initializer_missing": self = .missingRequiredInitializer
    case "invalid_redecl": self = .redeclaration
    case "method_does_not_override", "property_does_not_override", "subscript_does_not_override",
      "initializer_does_not_override", "override_nonclass_decl":
      self = .needlessOverride
    case "optional_attribute_non_objc_protocol", "optional_attribute_missing_explicit_objc": self = .needlessOptional
    case "required_initializer_nonclass": self = .needlessRequired
    case "invalid_ownership_type", "invalid_ownership_protocol_type": self = .needlessWeak
    case "codable_non_conforming_property_here": self = .undecodableProperty
    case "missing_member_type_conformance_prevents_synthesis": self = .incomparableProperty
    case "codable_non_decoded_property_here": self = .propertyWithoutKey
    case "codable_extraneous_codingkey_case_here": self = .keyWithoutProperty
    case "return_from_init_without_initing_stored_properties", "throwing_call_without_try", "cannot_convert_assign",
      "cannot_convert_initializer_value", "cannot_convert_to_return_type", "optional_not_unwrapped",
      "immutable_property_already_initialized", "non_exhaustive_switch", "enum_raw_value_not_unique",
      "witness_initializer_not_required":
      self = .plainMistake
    case "override_decl_extension": self = .overrideInExtension
    case "illegal_top_level_stmt", "illegal_top_level_expr", "statement_begins_with_closure",
      "lex_hashbang_not_allowed", "extra_rbrace":
      self = .outsideDeclarations
    case "pound_warning": self = .warningDirective
    case "debug_description_in_string_interpolation_segment": self = .optionalInterpolation
    case "optional_to_any_coercion", "optional_ambiguous_case_ref": self = .optionalMisread
    case "availability_deprecated" where subject == "flatMap": self = .optionalMisread
    default: self = name.hasPrefix("ambiguous_") ? .ambiguity : .other
    }
  }

  /// The names that say that nothing in scope has a name, as opposed to a known type that lacks a member.
  static let namesForUndeclared: Set<String> = [
    "cannot_find_type_in_scope", "cannot_find_type_in_scope_did_you_mean", "cannot_find_in_scope",
    "cannot_find_in_scope_corrected",
  ]

  var needlessModifier: Keyword? {
    switch self {
    case .needlessOverride: .override
    case .needlessOptional: .optional
    case .needlessRequired: .required
    case .needlessWeak: .weak
    default: nil
    }
  }
}
