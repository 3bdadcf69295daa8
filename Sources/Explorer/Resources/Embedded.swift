// swift-format-ignore-file
// Written by `make embed`. Edit the originals instead.

package enum Embedded {
  package static let samples: [String: String] = [
    "articles": ###"""
[
  {"title": "Codable を使いこなす", "user": {"id": "u-1042", "followers": 310}},
  {"title": "Reading a DecodingError", "user": {"id": "u-2210", "followers": 48}}
]

"""###,
    "blocks": ###"""
[
  {"type": "text", "content": "Day one: Kyoto, 鴨川 at dusk."},
  {"type": "image", "url": "https://example.com/photos/river.jpg"},
  {"type": "text", "content": "We walked until the lanterns came on."}
]

"""###,
    "comments": ###"""
{
  "count": 5,
  "offset": 0,
  "limit": 20,
  "results": [
    {
      "id": 1,
      "comment": "这首歌我单曲循环了一整天",
      "target_object": {
        "type": "song",
        "id": 99,
        "name": "夜航",
        "genre": "pop",
        "create_date": "2024-03-09T21:30:00+0800"
      },
      "commenter": {"id": 7, "name": "listener_7", "email": "seven@example.com", "birthday": "1994/07/21"}
    },
    {"error": "This comment was removed"},
    {
      "id": 3,
      "comment": "いつも素敵なプレイリストをありがとう",
      "target_object": {"type": "user", "id": 12, "name": "night_dj", "email": "dj@example.com", "isVerified": true},
      "commenter": {"id": 8, "name": "朝の散歩", "email": "eight@example.com", "birthday": "2001/12/03"}
    },
    {"error": "The author's account is private"},
    {
      "id": 5,
      "comment": "The live version is even better.",
      "target_object": {
        "type": "song",
        "id": 104,
        "name": "Gravel Road",
        "genre": "country",
        "create_date": "2023-11-18T08:05:00+0800"
      },
      "commenter": {"id": 9, "name": "porch_radio", "email": "nine@example.com", "isVerified": false}
    }
  ]
}

"""###,
    "company": ###"""
{
  "name": "青空工房",
  "address": null,
  "employees": [
    {"name": "employee-01", "age": 34, "is_retired": false},
    {"name": "employee-02", "age": null},
    {"name": "", "age": 0, "is_retired": true},
  ]
}

"""###,
    "events": ###"""
[
  {"name": "launch", "timestamp": 1717243200, "tags": ["ios", "beta"]},
  {"name": "first_sync", "timestamp": 1717243260.5}
]

"""###,
    "flags": ###"""
{"dark_mode": true, "sync": 0, "beta": "1", "sounds": "false"}

"""###,
    "ids": ###"""
{"owner": "u-1042", "references": [17, "18", "A-19", 20]}

"""###,
    "lossy": ###"""
[
  {"id": 99, "name": "夜航"},
  null,
  {"id": "104", "name": "Gravel Road"},
  "removed",
  {"id": 117, "name": "Static Bloom"}
]

"""###,
    "meals": ###"""
{
  "meals": [
    {
      "idMeal": "5201",
      "strMeal": "番茄炒蛋",
      "strInstructions": "Scramble the eggs and set them aside. Cook the tomatoes until soft, then fold the eggs back in.",
      "strMealThumb": "https://example.com/meals/5201.jpg",
      "strIngredient1": "Eggs",
      "strIngredient2": "Tomatoes",
      "strIngredient3": "Spring onion",
      "strIngredient4": "Sugar",
      "strIngredient5": "Salt",
      "strIngredient6": "",
      "strIngredient7": "",
      "strIngredient8": "",
      "strIngredient9": "",
      "strIngredient10": "",
      "strIngredient11": "",
      "strIngredient12": "",
      "strIngredient13": null,
      "strIngredient14": null,
      "strIngredient15": null,
      "strIngredient16": null,
      "strIngredient17": null,
      "strIngredient18": null,
      "strIngredient19": null,
      "strIngredient20": null,
      "strMeasure1": "4",
      "strMeasure2": "3",
      "strMeasure3": "1",
      "strMeasure4": "1 tsp",
      "strMeasure5": "a pinch",
      "strMeasure6": "",
      "strMeasure7": "",
      "strMeasure8": "",
      "strMeasure9": "",
      "strMeasure10": "",
      "strMeasure11": "",
      "strMeasure12": "",
      "strMeasure13": null,
      "strMeasure14": null,
      "strMeasure15": null,
      "strMeasure16": null,
      "strMeasure17": null,
      "strMeasure18": null,
      "strMeasure19": null,
      "strMeasure20": null
    },
    {
      "idMeal": "5202",
      "strMeal": "味噌汁",
      "strInstructions": "Warm the dashi, add the tofu and wakame, and stir in the miso off the heat.",
      "strMealThumb": "https://example.com/meals/5202.jpg",
      "strIngredient1": "Dashi",
      "strIngredient2": "Miso",
      "strIngredient3": "Tofu",
      "strIngredient4": "Wakame",
      "strIngredient5": "",
      "strIngredient6": "",
      "strIngredient7": "",
      "strIngredient8": "",
      "strIngredient9": "",
      "strIngredient10": "",
      "strIngredient11": "",
      "strIngredient12": "",
      "strIngredient13": "",
      "strIngredient14": "",
      "strIngredient15": "",
      "strIngredient16": null,
      "strIngredient17": null,
      "strIngredient18": null,
      "strIngredient19": null,
      "strIngredient20": null,
      "strMeasure1": "600 ml",
      "strMeasure2": "3 tbsp",
      "strMeasure3": "150 g",
      "strMeasure4": "1 tbsp",
      "strMeasure5": "",
      "strMeasure6": "",
      "strMeasure7": "",
      "strMeasure8": "",
      "strMeasure9": "",
      "strMeasure10": "",
      "strMeasure11": "",
      "strMeasure12": "",
      "strMeasure13": "",
      "strMeasure14": "",
      "strMeasure15": "",
      "strMeasure16": null,
      "strMeasure17": null,
      "strMeasure18": null,
      "strMeasure19": null,
      "strMeasure20": null
    }
  ]
}

"""###,
    "mixed": ###"""
[
  {"type": "song", "id": 99, "name": "夜航", "genre": "pop"},
  {"type": "user", "id": 7, "name": "listener_7", "email": "seven@example.com"},
  {"type": "song", "id": 104, "name": "Gravel Road"},
  {"type": "user", "id": 8, "name": "朝の散歩", "email": "eight@example.com", "isVerified": true},
  {"type": "song", "id": 117, "name": "Static Bloom", "genre": "rock"}
]

"""###,
    "place": ###"""
{"id": 41, "name": "東京駅", "location": {"lat": 35.6812, "lng": 139.7671}}

"""###,
    "product": ###"""
{
  "id": 310,
  "display_name": "急須 (teapot), 350 ml",
  "image_url": "https://example.com/products/310.png",
  "price_in_cents": 4200,
  "thumbnail": "iVBORw0KGgo="
}

"""###,
    "profiles": ###"""
[
  {"name": "night_dj", "bio": "深夜のプレイリスト", "followers": 1280},
  {"name": "listener_7", "bio": "", "followers": null},
  {"name": "porch_radio"}
]

"""###,
    "response": ###"""
{
  "data": [
    {"id": 7, "name": "listener_7", "email": "seven@example.com", "is_verified": true},
    {"id": 8, "name": "朝の散歩", "email": "eight@example.com"}
  ],
  "meta": {"page": 1, "total_pages": 4}
}

"""###,
    "settings": ###"""
{"font_size": 19, "theme": null}

"""###,
    "songs": ###"""
[
  {"id": 99, "name": "夜航", "genre": "pop", "create_date": "2024-03-09T21:30:00+0800"},
  {"id": 104, "name": "Gravel Road", "genre": "country"},
  {"id": 131, "name": "雨のち青", "genre": "jazz", "create_date": "2025-01-02T00:00:00Z"}
]

"""###,
    "user": ###"""
{"id": 7, "name": "listener_7", "email": "seven@example.com", "birthday": null}

"""###,
  ]
  package static let sampleScripts: [String: String] = [
    "articles": ###"""
# An array at the root.
sample articles
try? decode Article
expect typeMismatch at $
decode [Article]
expect value [{"title": "Codable を使いこなす", "userId": "u-1042"}, {"title": "Reading a DecodingError", "userId": "u-2210"}]

"""###,
    "blocks": ###"""
# The blocks of a post: text and images.
sample blocks
decode [ContentBlock]
expect ok
decode ContentBlock [1]
expect value {"image": "https://example.com/photos/river.jpg"}

"""###,
    "comments": ###"""
# A page of comments on songs and users, with two error rows and two date formats.
sample comments
set dates iso8601 "yyyy/MM/dd"

# One bad element fails the whole page.
try? decode Page<Comment>
expect keyNotFound at $.results[1].id

# A lossy decode keeps the rest, and says what it left out.
decode --lossy Page<Comment>
expect dropped 2

"""###,
    "company": ###"""
# Nulls, absent keys, empty values and a trailing comma, which JSONDecoder accepts.
sample company
decode Company
expect ok
decode Employee employees[1]
expect value {"name": "employee-02", "age": null, "isRetired": null}

# Null and absent both decode as nil, but decodeNil tells them apart.
cd employees[1]
keyed
decodeNil age
expect value true
try? decodeNil is_retired
expect keyNotFound

"""###,
    "events": ###"""
# Events stamped in seconds since 1970, one without tags.
sample events
decode Event [1]
expect value {"name": "first_sync", "timestamp": "2024-06-01T12:01:00.500Z", "tags": []}

# Left to itself, Date counts from 2001.
decode Date [0].timestamp
expect warnings 1

"""###,
    "flags": ###"""
# Booleans from a loosely typed server.
sample flags
try? decode [String: Bool]
expect faults 3
decode [String: Flag]
expect value {"dark_mode": {"value": true}, "sync": {"value": false}, "beta": {"value": true}, "sounds": {"value": false}}
expect warnings 0

"""###,
    "ids": ###"""
# Identifiers that are sometimes numbers and sometimes strings.
sample ids
try? decode [Int] references
expect typeMismatch at $.references[1]
decode [IntOrString] references
expect value [{"int": 17}, {"string": "18"}, {"string": "A-19"}, {"int": 20}]
expect warnings 0
decode UserID owner
expect value {"rawValue": "u-1042"}

"""###,
    "lossy": ###"""
# An array with a null, a bad object and a string among its songs.
sample lossy
unkeyed
decode Song

# A failure leaves the cursor where it was.
try? decode Song
currentIndex
expect value 1
up

# LossyArray steps over all three, and each shows as a warning.
decode LossyArray<Song>
expect warnings 3

"""###,
    "meals": ###"""
# Recipes with forty numbered keys, the unused ones "" or null.
sample meals
decode MealList
expect warnings 0
cd meals[1]
keyed
decodeIfPresent String strIngredient20
expect value null
decode Meal
expect ok

"""###,
    "mixed": ###"""
# Songs and users in one array, told apart by the key "type".
sample mixed
decode [Song | User by type]
expect ok

# The same by hand: read the tag, then decode the whole object.
unkeyed
nested
decode String type
expect value "song"
decode Song
cd $
decode Target [2]
expect value {"song": {"id": 104, "name": "Gravel Road", "genre": null, "createDate": null}}

"""###,
    "place": ###"""
# A place whose coordinates are one level down.
sample place
keyed
nested location
decode Double lat
expect value 35.6812
cd $
decode Place
expect value {"id": 41, "latitude": 35.6812, "longitude": 139.7671}

"""###,
    "product": ###"""
# A product with an acronym in a key, and base64 data.
sample product
decode Product
expect ok

# Snake-case CodingKeys and convertFromSnakeCase cancel each other out.
set keys snake
try? decode Product
expect faults 3

"""###,
    "profiles": ###"""
# Profiles with an empty string, a null and absent keys.
sample profiles
decode Profile [1]
expect value {"name": "listener_7", "bio": null, "followers": 0}
decode [Profile]
expect warnings 0

"""###,
    "response": ###"""
# An envelope with snake-case keys.
sample response
try? decode APIResponse<[User]>
expect keyNotFound at $.meta.totalPages
set keys snake
decode APIResponse<[User]>
expect warnings 0

"""###,
    "settings": ###"""
# Saved settings with one key null and one absent.
sample settings
decode Settings
expect value {"theme": "system", "fontSize": 19, "notificationsEnabled": true}

"""###,
    "songs": ###"""
# Three songs, one of a genre that the enum does not know.
sample songs
set dates iso8601
decode Genre [1].genre
expect value "country"

# An optional does not forgive an unknown value.
try? decode [Song]
expect dataCorrupted at $[2].genre
expect faults 1

"""###,
    "tour": ###"""
# The tour that `make run` plays: a decode that fails, then a lossy one.
sample comments
set dates iso8601 "yyyy/MM/dd"
try? decode Page<Comment>
decode --lossy Page<Comment>

"""###,
    "user": ###"""
# One user, with one optional null and another absent.
sample user
keyed
contains birthday
expect value true
try? decode Bool isVerified
expect keyNotFound at $.isVerified
up
decode User
expect value {"id": 7, "name": "listener_7", "email": "seven@example.com", "birthday": null, "isVerified": null}

"""###,
  ]
  package static let lessons: [String: String] = [
    "01-synthesis": ###"""
# Synthesis, CodingKeys, and an array at the root
format: 2
name: synthesis
sample: user

`Codable` turns JSON into Swift values and back. Declare a struct whose properties are all `Codable`, and the compiler
writes the code: each property is read from the key of the same name. `types User` shows such a struct.

## Task
Decode this document as a `User`.
check: decoded
check: value {"id": 7, "name": "listener_7", "email": "seven@example.com", "birthday": null, "isVerified": null}
hint: The command is `decode`, followed by the type.
solution: decode User
wrong: decode Song
after: `birthday` was null and `isVerified` was absent. Both became nil, because they are optional.

## Task
When a key is not a good Swift name, an enum called `CodingKeys` maps it. Look at the source of `Song` to see how.
check: says case createDate = "create_date"
hint: `types Song` shows it.
solution: types Song
wrong: types User

## Task
```json
[{"id": 99, "name": "夜航"}, {"id": 104, "name": "Gravel Road"}]
```
This response is a bare array. Decode all of it, as songs.
check: decoded
check: value [{"id": 99, "name": "夜航", "genre": null, "createDate": null}, {"id": 104, "name": "Gravel Road", "genre": null, "createDate": null}]
nudge: array-for-object => A struct reads an object. An array needs no wrapper type: ask for an array of them.
hint: The type is written as in Swift: square brackets around the element.
solution: decode [Song]
wrong: decode Song

## Write
```json
{"title": "Gravel Road", "track_no": 3}
```
Type a struct `Track` with a `title` and a `number`, which is read from the key `track_no`. Then decode it.
check: decoded
check: own
check: value {"title": "Gravel Road", "number": 3}
unseen: {"track_no": 11, "title": "夜航"} => value {"title": "夜航", "number": 11} => Both values must come from the document.
hint: Put an enum called `CodingKeys` in the struct, with a case for each property. One of them is `case number = "track_no"`.
```swift solution
struct Track: Decodable {
  let title: String
  let number: Int

  enum CodingKeys: String, CodingKey {
    case title
    case number = "track_no"
  }
}
```
solution: decode Track
```swift wrong
struct Track: Decodable { let title: String; var number = 3; enum CodingKeys: CodingKey { case title } }
```
wrong: decode Track

## Keep
Here is the whole of it, as an app would write it.

```swift
import Foundation

struct Track: Codable {
  let title: String
  let number: Int

  enum CodingKeys: String, CodingKey {
    case title
    case number = "track_no"
  }
}

let data = Data(#"[{"title": "Gravel Road", "track_no": 3}]"#.utf8)
let tracks = try JSONDecoder().decode([Track].self, from: data)
assert(tracks[0].number == 3)
```

"""###,
    "02-errors": ###"""
# Reading a failure
format: 2
name: errors

A decode fails with one of four cases of `DecodingError`: `keyNotFound`, `valueNotFound` (a null), `typeMismatch` and
`dataCorrupted` (the right kind, with the wrong content). Each carries a coding path, which says where. Cause them all.

```json
{"id": "7", "name": null, "genre": "jazz"}
```

## Task
Cause a `typeMismatch` at `id`.
check: typeMismatch at $.id
hint: The id is in quotes, so it is a string. Ask for a number with `decode Int id`.
solution: decode Int id
wrong: decode String id

## Task
Cause a `valueNotFound`.
check: valueNotFound at $.name
nudge: ok => That worked. Ask for something that is not optional where the document has null.
hint: Which value is null?
solution: decode String name
wrong: decode String? name

## Task
Cause a `dataCorrupted`. `Genre` knows rock, pop and country.
check: dataCorrupted at $.genre
hint: The genre is a string, as `Genre` wants, but not one of its cases.
solution: decode Genre genre
wrong: decode Int genre

## Task
Cause a `keyNotFound`, by decoding a type that needs a key which is not here.
check: keyNotFound
check: decoded
hint: A `User` needs an email.
solution: decode User
wrong: decode Song
after: An app gets only the first of these faults. Its `localizedDescription` then hides both the case and the path.

## Task
An app logged: The data couldn't be read because it is missing. Ask `why` what that message tells you.
check: says has lost the coding path
hint: Type `why`, and then the message.
solution: why The data couldn't be read because it is missing.
wrong: ls

## Write
```json
{"id": "A-7", "title": "Gravel Road", "seconds": null}
```
This model has two mistakes. Open it with `edit`, or type it in. Decode it, read the faults, and mend it. Keep the
names.
```swift draft
struct Clip: Decodable {
  let id: Int
  let title: String
  let seconds: Int
}
```
check: decoded
check: own
check: value {"id": "A-7", "title": "Gravel Road", "seconds": null}
unseen: {"id": "B-2", "title": "夜航", "seconds": 214} => value {"id": "B-2", "title": "夜航", "seconds": 214} => There, `seconds` is a number.
unseen: {"id": "B-2", "seconds": 214} => keyNotFound at $.title => A response without a title should still fail. Make optional only what can be null.
hint: The id is a string, and only an optional takes null.
```swift solution
struct Clip: Decodable {
  let id: String
  let title: String
  let seconds: Int?
}
```
solution: decode Clip
```swift wrong
struct Clip: Decodable { let id: String?; let title: String?; let seconds: Int? }
```
wrong: decode Clip

## Keep
Print the error itself, never only its `localizedDescription`.

```swift
import Foundation

do {
  _ = try JSONDecoder().decode([String: Int].self, from: Data(#"{"id": "7"}"#.utf8))
} catch DecodingError.typeMismatch(let type, let context) {
  print("expected \(type) at", context.codingPath.map(\.stringValue))
} catch {
  print(error)
}
```

"""###,
    "03-optionals": ###"""
# Missing, null, empty and zero
format: 2
name: optionals

An absent key, `null`, `""` and `0` are four different things. An optional treats the first two as nil. The other two
are ordinary values. `keyed` opens the container that an `init(from:)` would, so that you can make its calls yourself.

```json
{"name": "", "age": 0, "email": null}
```

## Task
There is no key `phone`. Open a keyed container, and see what `decode` does with it.
check: container keyed
check: keyNotFound at $.phone
check: decoded
hint: `keyed`, then `decode String phone`.
solution: keyed
solution: decode String phone
wrong: keyed
wrong: decode String name
after: Even `decode(String?.self, forKey:)` throws here. It allows null, but it still needs the key.

## Task
setup: keyed
Now read `phone` so that you get nil and no error.
check: decoded
check: value null
check: says forKey: .phone
nudge: keyNotFound => `decode` needs the key, even for an optional type. `try?` would hide every other error too. There is a method for keys that may be absent.
hint: The method is `decodeIfPresent`.
solution: decodeIfPresent String phone
wrong: decode String? phone

## Task
```json
{"theme": "dark"}
```
`Preferences` gives its properties default values (see `types Preferences`). Does that cover an absent key? Try it.
check: default-ignored
hint: `decode Preferences`.
solution: decode Preferences
wrong: decode Settings
after: Synthesis ignores defaults. `types Settings` shows the `decodeIfPresent(…) ?? default` that it takes.

## Task
```json
{"price": "89.00"}
```
`Listing` reads its price with `try?` and falls back on 0. Decode it, and see what the user would be charged.
check: swallowed-error at $.price
hint: `decode Listing`.
solution: decode Listing
wrong: decode String price
after: `try?` hides real faults along with absent keys, and `!` turns them into crashes. `decodeIfPresent` forgives only absence.

## Write
```json
{"nickname": "dj"}
```
Type a struct `Account` with a `nickname` and a `volume`. The volume is 5 when its key is absent, but a volume of the
wrong type must still be an error. Then decode it.
check: decoded
check: own
check: value {"nickname": "dj", "volume": 5}
unseen: {"nickname": "dj", "volume": 0} => value {"nickname": "dj", "volume": 0} => When the key is there, its value must be used.
unseen: {"nickname": "dj", "volume": "loud"} => typeMismatch at $.volume => A volume of "loud" must be an error, and `try?` would hide it.
hint: Write `init(from:)` yourself, and read the volume with `decodeIfPresent(Int.self, forKey: .volume) ?? 5`.
```swift solution
struct Account: Decodable {
  let nickname: String
  let volume: Int

  enum CodingKeys: String, CodingKey { case nickname, volume }

  init(from decoder: any Decoder) throws {
    let container = try decoder.container(keyedBy: CodingKeys.self)
    nickname = try container.decode(String.self, forKey: .nickname)
    volume = try container.decodeIfPresent(Int.self, forKey: .volume) ?? 5
  }
}
```
solution: decode Account
```swift wrong
struct Account: Decodable { let nickname: String; let volume = 5 }
```
wrong: decode Account

## Keep
This is how a default value is made to cover an absent key.

```swift
import Foundation

struct Preferences: Decodable {
  var fontSize = 16

  enum CodingKeys: String, CodingKey { case fontSize }

  init(from decoder: any Decoder) throws {
    let container = try decoder.container(keyedBy: CodingKeys.self)
    fontSize = try container.decodeIfPresent(Int.self, forKey: .fontSize) ?? fontSize
  }
}

let preferences = try JSONDecoder().decode(Preferences.self, from: Data("{}".utf8))
assert(preferences.fontSize == 16)
```

"""###,
    "04-keyed": ###"""
# Keyed containers, and flattening with nested ones
format: 2
name: keyed
sample: place

Inside `init(from:)` you ask the decoder for a container, and the container for values. A keyed container reads an
object. A nested container reads an object inside it, so a flat struct can come from deep JSON.

## Task
Open a keyed container, and decode the `id` from it.
check: container keyed
check: value 41
check: decoded
hint: `keyed`, then `decode Int id`. Each command shows the Swift that it stands for.
solution: keyed
solution: decode Int id
wrong: decode Int id

## Task
setup: keyed
Reach `lat` through a nested container, without a type for `location`.
check: container keyed
check: at $.location
check: called nestedContainer
check: value 35.6812
nudge: keyNotFound => A key is one step. `lat` is in the object under `location`, which needs its own container.
hint: `nested location` opens the inner object.
solution: nested location
solution: decode Double lat
wrong: decode Double lat
wrong: cd location
wrong: keyed
wrong: decode Double lat

## Task
Read `id`, `lat` and `lng` through containers, and then let `code` write the struct.
check: says let id: Int
check: says let lat: Double
check: says let lng: Double
hint: `keyed`, `decode Int id`, `nested location`, two more decodes, and `code`.
solution: keyed
solution: decode Int id
solution: nested location
solution: decode Double lat
solution: decode Double lng
solution: code
wrong: keyed
wrong: decode Int id
wrong: code

## Write
```json
{"name": "東京駅", "platforms": {"open": 28, "total": 30}}
```
Type a flat struct `Station`, which stores a `name`, and an `openPlatforms` that comes from the inner object. Then decode it.
check: decoded
check: own
check: value {"name": "東京駅", "openPlatforms": 28}
unseen: {"name": "Lund", "platforms": {"total": 6, "open": 4}} => value {"name": "Lund", "openPlatforms": 4} => The count must be read from `open`, inside `platforms`.
hint: In `init(from:)`, call `nestedContainer(keyedBy:forKey:)` with a second enum of keys. `code` can write a start for you.
```swift solution
struct Station: Decodable {
  let name: String
  let openPlatforms: Int

  enum CodingKeys: String, CodingKey { case name, platforms }
  enum PlatformKeys: String, CodingKey { case open }

  init(from decoder: any Decoder) throws {
    let container = try decoder.container(keyedBy: CodingKeys.self)
    name = try container.decode(String.self, forKey: .name)
    let platforms = try container.nestedContainer(keyedBy: PlatformKeys.self, forKey: .platforms)
    openPlatforms = try platforms.decode(Int.self, forKey: .open)
  }
}
```
solution: decode Station
```swift wrong
struct Station: Decodable { let name: String; let openPlatforms = 28 }
```
wrong: decode Station

## Keep
A flat struct from deep JSON takes one enum of keys for each level.

```swift
import Foundation

struct Place: Decodable {
  let latitude: Double

  enum CodingKeys: String, CodingKey { case location }
  enum LocationKeys: String, CodingKey { case lat }

  init(from decoder: any Decoder) throws {
    let container = try decoder.container(keyedBy: CodingKeys.self)
    let location = try container.nestedContainer(keyedBy: LocationKeys.self, forKey: .location)
    latitude = try location.decode(Double.self, forKey: .lat)
  }
}

let place = try JSONDecoder().decode(Place.self, from: Data(#"{"location": {"lat": 35.5}}"#.utf8))
assert(place.latitude == 35.5)
```

"""###,
    "05-unkeyed": ###"""
# Unkeyed containers and the cursor
format: 2
name: unkeyed

An unkeyed container reads an array through a cursor, which the prompt shows. A call that succeeds moves it on. A call
that fails leaves it where it was.

```json
[35.68, "Tokyo", true]
```

## Task
Open an unkeyed container, and decode the first element.
check: cursor 1
check: value 35.68
hint: `unkeyed`, then `decode Double`. There is no key to give.
solution: unkeyed
solution: decode Double
wrong: decode Double [0]

## Task
setup: unkeyed
setup: skip
The cursor is on "Tokyo". Ask for the wrong type, and watch the cursor.
check: typeMismatch at $[1]
check: cursor 1
nudge: ok => That succeeded, and the cursor has moved. `undo` puts it back.
hint: `decode Int`.
solution: decode Int
wrong: decode String
after: It stayed, so you can try another type on the same element.

## Task
```json
[{"type": "song", "id": 1, "name": "first"}, {"type": "song", "id": 2, "name": "second"}]
```
`PeekingList` looks at each element's type with `nestedContainer`, and then decodes it. Try it, and count the names.
check: skipped-element at $[0]
hint: `decode PeekingList`. `trace PeekingList` shows each move of the cursor.
solution: decode PeekingList
wrong: decode [Song]
after: The peek succeeded, so it moved the cursor, and `decode` read the next element.

## Write
```json
[35.68, "Tokyo", true]
```
Type a struct `City` that reads this array into `latitude`, `name` and `isCapital`. Some responses leave the last
element out, which means false. Then decode it.
check: decoded
check: own
check: value {"latitude": 35.68, "name": "Tokyo", "isCapital": true}
unseen: [55.7, "Lund"] => value {"latitude": 55.7, "name": "Lund", "isCapital": false} => That one has only two elements.
hint: Declare the container with `var`, since each call moves its cursor. At the end of the array, `decodeIfPresent` gives nil.
```swift solution
struct City: Decodable {
  let latitude: Double
  let name: String
  let isCapital: Bool

  init(from decoder: any Decoder) throws {
    var container = try decoder.unkeyedContainer()
    latitude = try container.decode(Double.self)
    name = try container.decode(String.self)
    isCapital = try container.decodeIfPresent(Bool.self) ?? false
  }
}
```
solution: decode City
```swift wrong
struct City: Decodable {
  let latitude: Double, name: String, isCapital: Bool
  init(from decoder: any Decoder) throws {
    var row = try decoder.unkeyedContainer()
    (latitude, name, isCapital) = try (row.decode(Double.self), row.decode(String.self), row.decode(Bool.self))
  }
}
```
wrong: decode City

## Keep
A container is a struct, so a copy has its own cursor. Peek on the copy.

```swift
import Foundation

struct Tags: Decodable {
  var seen: [String] = []

  enum TagKey: String, CodingKey { case type }

  init(from decoder: any Decoder) throws {
    var container = try decoder.unkeyedContainer()
    while !container.isAtEnd {
      var peek = container
      seen.append(try peek.nestedContainer(keyedBy: TagKey.self).decode(String.self, forKey: .type))
      _ = try container.decode([String: String].self)
    }
  }
}

let tags = try JSONDecoder().decode(Tags.self, from: Data(#"[{"type": "a"}, {"type": "b"}]"#.utf8))
assert(tags.seen == ["a", "b"])
```

"""###,
    "06-single": ###"""
# Single-value containers
format: 2
name: single

A single-value container reads the value that the decoder is at, with no key and no cursor. With one, your own type can
stand for a bare string or number, and can try several types on the same value.

```json
{"owner": "u-1042", "references": [17, "A-19"], "sync": 1}
```

## Task
Go to `owner`, open a single-value container, and read it.
check: container single
check: value "u-1042"
check: decoded
hint: `cd owner`, `single`, `decode String`.
solution: cd owner
solution: single
solution: decode String
wrong: decode String owner
after: That is all that the template `UserID` does. It makes an ID a type of its own, at no cost in the JSON.

## Task
The references are numbers and strings. `types` lists a template, an enum, that can hold either. Decode them all with it.
check: decoded
check: value [{"int": 17}, {"string": "A-19"}]
nudge: typeMismatch => One plain type cannot read both. `types` lists a template that tries each in turn.
hint: The template is `IntOrString`.
solution: decode [IntOrString] references
wrong: decode [Int] references

## Task
`sync` is a Boolean written as 1. Find the template that reads such a flag, and decode it with that.
check: decoded
check: value {"value": true}
nudge: loose-bool => `Bool` takes only true and false. `Flag` tries a Bool, then an Int, then a String.
hint: `decode Flag sync`.
solution: decode Flag sync
wrong: decode Bool sync

## Write
```json
[3, "14"]
```
This server sometimes quotes its counts. Type a struct `Count` with one `Int` called `number`, which reads either form.
Text that is no number must be an error. Then decode `[Count]`.
check: decoded
check: own
check: value [{"number": 3}, {"number": 14}]
unseen: ["7", 0] => value [{"number": 7}, {"number": 0}] => Any element may be in either form.
unseen: ["many"] => faults 1 => "many" is no number, so it must throw.
hint: Open a single-value container. If it holds a `String` that `Int(_:)` accepts, use that, and otherwise decode an `Int`.
```swift solution
struct Count: Decodable {
  let number: Int

  init(from decoder: any Decoder) throws {
    let container = try decoder.singleValueContainer()
    if let text = try? container.decode(String.self), let parsed = Int(text) {
      number = parsed
    } else {
      number = try container.decode(Int.self)
    }
  }
}
```
solution: decode [Count]
```swift wrong
struct Count: Decodable {
  let number: Int
  init(from decoder: any Decoder) throws { number = try (try? Int(from: decoder)) ?? Int(String(from: decoder)) ?? 0 }
}
```
wrong: decode [Count]

## Keep
This is all that `Flag` does. A single-value container has no cursor, so it can be asked again.

```swift
import Foundation

struct Flag: Decodable {
  let value: Bool

  init(from decoder: any Decoder) throws {
    let container = try decoder.singleValueContainer()
    value = try (try? container.decode(Bool.self)) ?? (container.decode(Int.self) != 0)
  }
}

let flags = try JSONDecoder().decode([Flag].self, from: Data("[true, 0, 1]".utf8))
assert(flags.map(\.value) == [true, false, true])
```

"""###,
    "07-polymorphism": ###"""
# Polymorphic fields and mixed arrays
format: 2
name: polymorphism
sample: mixed

When objects come in several kinds, one key usually says which. Read that tag first, and then decode the same object
as the type that it names.

## Task
setup: cd [1]
Do it by hand for this element. In a keyed container, read the tag, and then decode the whole object as the type that
it names.
check: called forKey: .type
check: container keyed
check: value {"id": 7, "name": "listener_7", "email": "seven@example.com", "birthday": null, "isVerified": null}
hint: `keyed`, `decode String type`, and then `decode` with a type and no key.
solution: keyed
solution: decode String type
solution: decode User
wrong: keyed
wrong: decode Song
wrong: decode User

## Task
```json
[{"type": "user", "id": 7, "name": "listener_7", "email": "seven@example.com"},
 {"type": "song", "id": 99, "name": "夜航", "email": "fans@example.com"}]
```
Each of these has all the keys of both types. Decode the array so that the user is a user and the song is a song.
check: decoded
check: says email: "seven@example.com"
check: says Song(id: 99
check: ok
nudge: says email: "fans@example.com" => That made a user of a song: it has an email, so `User` fits first. Let the tag choose.
nudge: says Song(id: 7 => That made a song of a user: it has an id and a name, so `Song` fits first. Let the tag choose.
hint: `Target` is an enum that does this. At the prompt you can also write `Song | User by type`.
solution: decode [Target]
wrong: decode [Song | User]
wrong: decode [User | Song]

## Task
```json
[{"type": "song", "id": 99, "name": "夜航"}, {"type": "user", "id": 7, "name": "listener_7"}]
```
This user lacks `email`. Decode the array so that the song is fine, and that missing key is the only fault.
check: keyNotFound at $[1].email
check: faults 1
nudge: ok => Trying types in turn took the broken user for a song. A tag keeps the error.
hint: Choose by the tag.
solution: decode [Song | User by type]
wrong: decode [User | Song]

## Write
```json
[{"kind": "circle", "size": 2}, {"kind": "square", "size": 3}]
```
Type an enum `Figure` with the cases `circle(Int)`, `square(Int)` and `unknown`. The tag chooses the case, the size is
its value, and a new kind must not fail. Then decode `[Figure]`.
check: decoded
check: own
check: value [{"circle": 2}, {"square": 3}]
unseen: [{"kind": "square", "size": 1}, {"kind": "circle", "size": 9}] => value [{"square": 1}, {"circle": 9}] => The case must follow the tag.
unseen: [{"kind": "dot"}] => value ["unknown"] => That one has a new kind, with no size.
hint: In `init(from:)`, switch on the tag, and read the size only in the cases that have one.
```swift solution
enum Figure: Decodable {
  case circle(Int), square(Int), unknown

  enum Keys: String, CodingKey { case kind, size }

  init(from decoder: any Decoder) throws {
    let container = try decoder.container(keyedBy: Keys.self)
    switch try container.decode(String.self, forKey: .kind) {
    case "circle": self = .circle(try container.decode(Int.self, forKey: .size))
    case "square": self = .square(try container.decode(Int.self, forKey: .size))
    default: self = .unknown
    }
  }
}
```
solution: decode [Figure]
```swift wrong
enum Figure: Decodable {
  case circle(Int), square(Int), unknown
  enum Keys: CodingKey { case size }
  init(from decoder: any Decoder) throws {
    let size = try decoder.container(keyedBy: Keys.self).decode(Int.self, forKey: .size)
    self = size == 2 ? .circle(size) : .square(size)
  }
}
```
wrong: decode [Figure]

## Keep
An enum makes the compiler check every kind. A protocol type needs a cast wherever it is used, but can grow without
touching those places.

```swift
import Foundation

protocol Named { var name: String { get } }
struct Song: Decodable, Named { let name: String }
struct User: Decodable, Named { let name: String, email: String }

enum Item: Decodable {
  case song(Song), user(User), unknown

  enum TagKey: String, CodingKey { case type }

  init(from decoder: any Decoder) throws {
    switch try decoder.container(keyedBy: TagKey.self).decode(String.self, forKey: .type) {
    case "song": self = .song(try Song(from: decoder))
    case "user": self = .user(try User(from: decoder))
    default: self = .unknown
    }
  }

  var value: (any Named)? {
    switch self {
    case .song(let song): song
    case .user(let user): user
    case .unknown: nil
    }
  }
}

let items = try JSONDecoder().decode([Item].self, from: Data(#"[{"type": "song", "name": "a"}, {"type": "ad"}]"#.utf8))
assert(items.compactMap { $0.value as? Song }.count == 1)
```

"""###,
    "08-lossy": ###"""
# Lossy arrays
format: 2
name: lossy
sample: lossy

One bad element fails a whole array. To keep the rest you must catch its error, and then step over it.

## Task
See the problem: decode this as an array of songs.
check: typeMismatch at $[2].id
check: valueNotFound at $[1]
nudge: typeMismatch at $[3] => Optionals have let the null through. Ask for plain songs.
hint: `decode [Song]`.
solution: decode [Song]
wrong: decode Song [0]
after: Two good songs, and the app gets neither.

## Task
`StuckList` is the obvious fix: `try?` in a `while !isAtEnd` loop. Decode with it.
check: hang
hint: `types StuckList` shows it, and `decode StuckList` runs it.
solution: decode StuckList
wrong: decode [Song]
after: A failure does not move the cursor, so an app would hang here.

## Task
setup: unkeyed
Do it properly by hand. Get the last song out of this container, stepping over what is in the way.
check: cursor 5
check: value {"id": 117, "name": "Static Bloom", "genre": null, "createDate": null}
nudge: faults 1 => That failed, and the cursor has stayed. `skip` steps over the element.
hint: `skip` decodes a type that reads nothing, which succeeds on any value.
solution: decode Song
solution: skip
solution: skip
solution: skip
solution: decode Song
wrong: decode Song
wrong: decode Song

## Task
Decode with `LossyArray<Song>`, which does the same, and see what was lost.
check: ok
check: warnings 3
nudge: dropped 3 => `--lossy` is this shell's doing, and an app has no such flag. Use the type.
hint: `decode LossyArray<Song>`.
solution: decode LossyArray<Song>
wrong: decode [Song?]

## Write
```json
[4, null, 8]
```
Type a struct `Scores` whose `values` are the whole numbers in an array, whatever else is in it. Then decode it.
check: decoded
check: own
check: value {"values": [4, 8]}
unseen: ["x", 1, {"a": 2}, [3], 5] => value {"values": [1, 5]} => That one has strings, objects and arrays between its numbers.
hint: Loop until `isAtEnd`. When `try? container.decode(Int.self)` is nil, step over the element by decoding a struct whose `init(from:)` is empty.
```swift solution
struct Scores: Decodable {
  var values: [Int] = []

  struct Skip: Decodable { init(from decoder: any Decoder) {} }

  init(from decoder: any Decoder) throws {
    var container = try decoder.unkeyedContainer()
    while !container.isAtEnd {
      if let value = try? container.decode(Int.self) {
        values.append(value)
      } else {
        _ = try container.decode(Skip.self)
      }
    }
  }
}
```
solution: decode Scores
```swift wrong
struct Scores: Decodable {
  let values: [Int]
  init(from decoder: any Decoder) throws { values = try [Int?](from: decoder).compactMap { $0 } }
}
```
wrong: decode Scores

## Keep
Keep the errors too. A list that quietly shrinks is a bug that nobody reports.

```swift
import Foundation

struct LossyArray<Element: Decodable>: Decodable {
  var elements: [Element] = []
  var errors: [any Error] = []

  private struct Skip: Decodable { init(from decoder: any Decoder) {} }

  init(from decoder: any Decoder) throws {
    var container = try decoder.unkeyedContainer()
    while !container.isAtEnd {
      do {
        elements.append(try container.decode(Element.self))
      } catch {
        errors.append(error)
        _ = try container.decode(Skip.self)
      }
    }
  }
}

let list = try JSONDecoder().decode(LossyArray<Int>.self, from: Data(#"[1, null, "x", 4]"#.utf8))
assert(list.elements == [1, 4] && list.errors.count == 2)
```

"""###,
    "09-dates": ###"""
# Dates, data and non-conforming floats
format: 2
name: dates

JSON has no dates, so the decoder has a strategy for them. The default counts seconds from 2001, which almost no server
does. `set` changes the strategies here.

```json
{"sent": 1717243200, "dates": ["2024-06-01T12:00:00Z", "2024/06/02"], "icon": "AQID", "ratio": "NaN"}
```

## Task
`sent` is 1 June 2024. Decode it as a `Date`, and get the year right.
check: decoded
check: value "2024-06-01T12:00:00Z"
nudge: implausible-date => No error, and the wrong year. This number counts seconds from 1970.
hint: `set dates seconds`.
solution: set dates seconds
solution: decode Date sent
wrong: decode Date sent

## Task
`dates` mixes two formats. Decode the whole array with one command.
check: decoded
check: value ["2024-06-01T12:00:00Z", "2024-06-02T00:00:00Z"]
hint: `set dates` takes several formats, and tries them in order. A pattern goes in quotes.
solution: set dates iso8601 "yyyy/MM/dd"
solution: decode [Date] dates
wrong: set dates iso8601
wrong: decode [Date] dates
after: In Swift, that is a `.custom` closure.

## Task
`Data` is base64 by default. Decode the `icon`.
check: decoded
check: says Data(3 bytes)
hint: `decode Data icon`.
solution: decode Data icon
wrong: decode String icon

## Task
JSON has no NaN either, so this server quotes it. Decode `ratio` as a `Double`.
check: decoded
check: says nan
check: ok
hint: `set floats` takes three strings: for infinity, minus infinity and NaN.
solution: set floats Infinity -Infinity NaN
solution: decode Double ratio
wrong: decode Double ratio

## Write
```json
{"booked": 1717243200, "changed": 1717243260000}
```
One strategy cannot read both of these: `booked` counts seconds from 1970, and `changed` counts milliseconds. Type a
struct `Booking` with those two dates, and decode it.
check: decoded
check: own
check: value {"booked": "2024-06-01T12:00:00Z", "changed": "2024-06-01T12:01:00Z"}
unseen: {"booked": 86400, "changed": 60000} => value {"booked": "1970-01-02T00:00:00Z", "changed": "1970-01-01T00:01:00Z"} => Each key has its own unit, whatever the size of its number.
hint: In `init(from:)`, decode each as a `Double`, and pass the seconds to `Date(timeIntervalSince1970:)`.
```swift solution
struct Booking: Decodable {
  let booked: Date
  let changed: Date

  enum CodingKeys: String, CodingKey { case booked, changed }

  init(from decoder: any Decoder) throws {
    let container = try decoder.container(keyedBy: CodingKeys.self)
    booked = Date(timeIntervalSince1970: try container.decode(Double.self, forKey: .booked))
    changed = Date(timeIntervalSince1970: try container.decode(Double.self, forKey: .changed) / 1000)
  }
}
```
solution: decode Booking
```swift wrong
struct Booking: Decodable { let booked: Date, changed: Date }
```
wrong: decode Booking

## Keep
Make a formatter once, outside the closure: that is the slow part. Give it a fixed locale and time zone.

```swift
import Foundation

let day = DateFormatter()
day.locale = Locale(identifier: "en_US_POSIX")
day.timeZone = TimeZone(secondsFromGMT: 0)
day.dateFormat = "yyyy/MM/dd"

let decoder = JSONDecoder()
decoder.dateDecodingStrategy = .custom { [day] decoder in
  let container = try decoder.singleValueContainer()
  let text = try container.decode(String.self)
  if let date = (try? Date(text, strategy: .iso8601)) ?? day.date(from: text) { return date }
  throw DecodingError.dataCorruptedError(in: container, debugDescription: "Not a date: \(text)")
}

let dates = try decoder.decode([Date].self, from: Data(#"["1970-01-01T00:01:00Z", "1970/01/02"]"#.utf8))
assert(dates.map(\.timeIntervalSince1970) == [60, 86400])
```

"""###,
    "10-keys": ###"""
# Key strategies and their traps
format: 2
name: keys
sample: response

`convertFromSnakeCase` saves writing `CodingKeys`. It converts the document's keys, not yours, and only then compares
them. Two traps follow from that.

## Task
Decode this as `APIResponse<[User]>`, with no faults and no warnings.
check: decoded
check: ok
check: says totalPages: 4
hint: `set keys snake`.
solution: set keys snake
solution: decode APIResponse<[User]>
wrong: decode APIResponse<[User]>

## Task
setup: sample product
setup: set keys snake
The strategy is on. `Poster` has `displayName` and an optional `imageURL`. Decode it, and look at the image.
check: acronym-key at $.image_url
hint: `decode Poster`.
solution: decode Poster
wrong: decode URL image_url
after: `image_url` became `imageUrl`, so `imageURL` was nil without any error.

## Task
setup: sample product
setup: set keys snake
`Product` has `CodingKeys` with raw values in snake case. Make it decode.
check: decoded
check: says priceInCents: 4200
nudge: snake-case-coding-key => The strategy has already turned the keys into camel case, so the raw values match nothing. Use one or the other.
hint: `set keys default`.
solution: set keys default
solution: decode Product
wrong: decode Product

## Write
setup: set keys snake
```json
{"display_name": "Tea", "shop_id": 4, "home_url": null}
```
This model is meant for `set keys snake`, which is on. Open it with `edit`, or type it in, and mend it without renaming
a property. Then decode it.
```swift draft
struct Stall: Decodable {
  let displayName: String
  let shopID: Int
  let homeURL: URL?
}
```
check: decoded
check: own
check: value {"displayName": "Tea", "shopID": 4, "homeURL": null}
unseen: {"display_name": "Rye", "shop_id": 9, "home_url": "https://example.com"} => value {"displayName": "Rye", "shopID": 9, "homeURL": "https://example.com"} => That one has a home page, and your model loses it.
hint: Add `CodingKeys` whose raw values are the converted keys, such as "shopId". The optional needs one too.
```swift solution
struct Stall: Decodable {
  let displayName: String
  let shopID: Int
  let homeURL: URL?

  enum CodingKeys: String, CodingKey {
    case displayName
    case shopID = "shopId"
    case homeURL = "homeUrl"
  }
}
```
solution: decode Stall
```swift wrong
struct Stall: Decodable {
  let displayName: String, shopID: Int, homeURL: URL?
  enum CodingKeys: String, CodingKey { case displayName, shopID = "shopId", homeURL }
}
```
wrong: decode Stall

## Keep
Under the strategy, a raw value is the converted spelling.

```swift
import Foundation

struct Poster: Decodable {
  let displayName: String
  let imageURL: URL?

  enum CodingKeys: String, CodingKey {
    case displayName
    case imageURL = "imageUrl"
  }
}

let decoder = JSONDecoder()
decoder.keyDecodingStrategy = .convertFromSnakeCase
let json = #"{"display_name": "Tea", "image_url": "https://example.com/a.png"}"#
let poster = try decoder.decode(Poster.self, from: Data(json.utf8))
assert(poster.imageURL != nil)
```

"""###,
    "11-envelopes": ###"""
# Generic envelopes, entities and models
format: 2
name: envelopes

Most APIs wrap every payload in the same envelope, so write it once, as a generic type. Keep such types close to the
wire, and build the app's own models from them.

```json
{"count": 1, "offset": 0, "limit": 20, "results": [{"id": 99, "name": "夜航", "plays": 5120}]}
```

## Task
Decode the whole page. `types Page` shows the envelope.
check: decoded
check: says Page<Song>(
nudge: envelope => The songs are one level down. Decode the envelope, with `Song` as its argument.
hint: Generic arguments go in angle brackets.
solution: decode Page<Song>
wrong: decode [Song]

## Task
A type need not read every key. Decode the page again, and then list the keys that nothing read.
check: value ["$.results[*].plays"]
hint: The command is `unread`.
solution: decode Page<Song> --quiet
solution: unread
wrong: decode Page<Song>

## Write
```json
{"payload": {"id": 99, "name": "夜航"}, "cursor": null}
```
Type a generic struct `Reply` with a `payload` of any `Decodable` type and a `cursor`, which is a string if there is
another page. Then decode `Reply<Song>`.
check: decoded
check: own
check: says Reply<Song>(
check: value {"payload": {"id": 99, "name": "夜航", "genre": null, "createDate": null}, "cursor": null}
unseen: {"payload": {"id": 4, "name": "Static Bloom"}, "cursor": "c2"} => value {"payload": {"id": 4, "name": "Static Bloom", "genre": null, "createDate": null}, "cursor": "c2"} => That one has a cursor.
hint: Start with `struct Reply<Content: Decodable>: Decodable`. The compiler writes the rest.
```swift solution
struct Reply<Content: Decodable>: Decodable {
  let payload: Content
  let cursor: String?
}
```
solution: decode Reply<Song>
```swift wrong
struct Reply: Decodable { let payload: Song; let cursor: String? }
```
wrong: decode Reply

## Keep
The entity mirrors the server. The model is whatever the app needs, such as an `NSObject` for Objective-C.

```swift
import Foundation

struct Page<Element: Decodable>: Decodable { let results: [Element] }
struct SongEntity: Decodable { let name: String? }

final class SongModel: NSObject {
  let title: String
  var isSelected = false

  init(_ entity: SongEntity) { title = entity.name ?? "Untitled" }
}

let page = try JSONDecoder().decode(Page<SongEntity>.self, from: Data(#"{"results": [{}]}"#.utf8))
assert(page.results.map(SongModel.init).map(\.title) == ["Untitled"])
```

"""###,
    "12-dynamic-keys": ###"""
# Dynamic keys
format: 2
name: dynamic-keys
sample: meals

This API has no arrays: a recipe has the keys `strIngredient1` to `strIngredient20`. A `CodingKey` need not be an
enum. A struct can make its keys at run time, in a loop.

## Task
See the pattern first: show the merged structure of the document.
check: says strIngredient1…20
hint: The command is `shape`.
solution: shape
wrong: ls

## Task
setup: cd meals[1]
setup: keyed
Unused keys are "" or null. Read `strIngredient20` without an error.
check: decoded
check: value null
check: says strIngredient20
nudge: valueNotFound => That one is null, so the read must allow nil.
hint: `decodeIfPresent String strIngredient20`.
solution: decodeIfPresent String strIngredient20
wrong: decode String strIngredient20

## Task
```json
{"special": "m7733", "m5201": "番茄炒蛋", "m7733": "Miso soup"}
```
setup: keyed
Here one key is known only at run time. Read `special`, and then read the value under the key that it names.
check: value "Miso soup"
check: decoded
check: called forKey: .special
hint: `decode String special` gives the key for the second call.
solution: decode String special
solution: decode String m7733
wrong: decode String m7733
after: No enum could list that key. In Swift it is a struct that conforms to `CodingKey`, made with `init(stringValue:)`.

## Task
`Meal` folds all forty keys into one array (see `types Meal`). Decode the second meal.
check: decoded
check: says name: "Wakame"
hint: The path is `meals[1]`.
solution: decode Meal meals[1]
wrong: decode Meal meals[0]

## Write
```json
{"special": "m7733", "m5201": "番茄炒蛋", "m7733": "Miso soup"}
```
Now do that in Swift. Type a struct `Menu` whose `special` is the name of the dish that the document points to. Then
decode it.
check: decoded
check: own
check: value {"special": "Miso soup"}
unseen: {"x9": "Rye bread", "special": "x9"} => value {"special": "Rye bread"} => Its dishes have other keys, so the key must be made at run time.
unseen: {"special": "x9", "x9": "Rye bread", "tables": 4} => value {"special": "Rye bread"} => That one has a number too, so a dictionary of strings cannot read it.
hint: Give the container a key type that is a struct, with `stringValue`, `intValue` and their two initializers.
```swift solution
struct Menu: Decodable {
  let special: String

  struct Key: CodingKey {
    let stringValue: String
    var intValue: Int? { nil }
    init(stringValue: String) { self.stringValue = stringValue }
    init?(intValue: Int) { nil }
  }

  init(from decoder: any Decoder) throws {
    let container = try decoder.container(keyedBy: Key.self)
    let name = try container.decode(String.self, forKey: Key(stringValue: "special"))
    special = try container.decode(String.self, forKey: Key(stringValue: name))
  }
}
```
solution: decode Menu
```swift wrong
struct Menu: Decodable { let special: String; enum CodingKeys: String, CodingKey { case special = "m7733" } }
```
wrong: decode Menu
```swift wrong
struct Menu: Decodable {
  let special: String
  init(from decoder: any Decoder) throws {
    let all = try [String: String](from: decoder)
    special = all[all["special"] ?? ""] ?? ""
  }
}
```
wrong: decode Menu

## Keep
Put `init(from:)` in an extension, and the struct keeps its memberwise initializer for previews and tests.

```swift
import Foundation

struct Recipe: Equatable { let ingredients: [String] }

extension Recipe: Decodable {
  struct Key: CodingKey {
    let stringValue: String
    var intValue: Int? { nil }
    init(stringValue: String) { self.stringValue = stringValue }
    init?(intValue: Int) { nil }
  }

  init(from decoder: any Decoder) throws {
    let container = try decoder.container(keyedBy: Key.self)
    ingredients = try (1...20)
      .compactMap { try container.decodeIfPresent(String.self, forKey: Key(stringValue: "strIngredient\($0)")) }
      .filter { !$0.isEmpty }
  }
}

let json = #"{"strIngredient1": "Miso", "strIngredient2": "", "strIngredient3": null}"#
let recipe = try JSONDecoder().decode(Recipe.self, from: Data(json.utf8))
assert(recipe == Recipe(ingredients: ["Miso"]))
```

"""###,
    "13-wrappers": ###"""
# Property wrappers
format: 2
name: wrappers
sample: profiles

One odd property should not cost a hand-written `init(from:)` for all the others. A property wrapper that is `Decodable`
changes how its own property is read, and the compiler still writes the rest. See `types Profile`.

## Task
The second profile has "" for its bio, and null for its followers. Decode that one by itself.
check: decoded
check: value {"name": "listener_7", "bio": null, "followers": 0}
hint: `decode Profile [1]`.
solution: decode Profile [1]
wrong: decode Profile [0]

## Task
The third has neither key. A wrapper is never called for an absent key, so how does it decode? Trace it.
check: says decodeIfPresent(DefaultZero.self, forKey: .followers) → nil
hint: `trace` takes a type and a path, as `decode` does.
solution: trace Profile [2]
wrong: trace Profile [0]
after: An overload of `decode` for each wrapper turns the call into `decodeIfPresent`.

## Write
```json
{"name": "night_dj", "tags": null}
```
This wrapper turns null into an empty array, but it has the trap that you have just traced. Open it with `edit`, or type
it in, and mend it. Then decode `Presenter`.
```swift draft
@propertyWrapper struct OrEmpty: Decodable {
  var wrappedValue: [String] = []

  init() {}
  init(from decoder: any Decoder) throws { wrappedValue = try [String]?(from: decoder) ?? [] }
}

struct Presenter: Decodable {
  let name: String
  @OrEmpty var tags: [String]
}
```
check: decoded
check: own
check: value {"name": "night_dj", "tags": []}
unseen: {"name": "porch_radio"} => value {"name": "porch_radio", "tags": []} => That one has no key `tags`, so the wrapper is never called.
unseen: {"name": "dj", "tags": ["pop"]} => value {"name": "dj", "tags": ["pop"]} => That one has tags.
hint: Extend `KeyedDecodingContainer` with a `decode` for `OrEmpty.Type` that calls `decodeIfPresent`.
```swift solution
@propertyWrapper struct OrEmpty: Decodable {
  var wrappedValue: [String] = []

  init() {}
  init(from decoder: any Decoder) throws { wrappedValue = try [String]?(from: decoder) ?? [] }
}

extension KeyedDecodingContainer {
  func decode(_ type: OrEmpty.Type, forKey key: Key) throws -> OrEmpty {
    try decodeIfPresent(type, forKey: key) ?? OrEmpty()
  }
}

struct Presenter: Decodable {
  let name: String
  @OrEmpty var tags: [String]
}
```
solution: decode Presenter
```swift wrong
struct Presenter: Decodable { let name: String; let tags: [String] = [] }
```
wrong: decode Presenter

## Keep
A wrapper needs two parts: its own `init(from:)`, and an overload for the key that is absent.

```swift
import Foundation

@propertyWrapper struct DefaultZero: Decodable {
  var wrappedValue = 0

  init() {}
  init(from decoder: any Decoder) throws { wrappedValue = try Int(from: decoder) }
}

extension KeyedDecodingContainer {
  func decode(_ type: DefaultZero.Type, forKey key: Key) throws -> DefaultZero {
    try decodeIfPresent(type, forKey: key) ?? DefaultZero()
  }
}

struct Profile: Decodable { @DefaultZero var followers: Int }

let profiles = try JSONDecoder().decode([Profile].self, from: Data(#"[{"followers": 3}, {}]"#.utf8))
assert(profiles.map(\.followers) == [3, 0])
```

"""###,
    "14-encoding": ###"""
# Encoding
format: 2
name: encoding
sample: user

`Codable` is `Decodable` and `Encodable`. Ask only for what you use: a type that is only read needs no `encode(to:)`
to keep in step. `encode TYPE` decodes, encodes again, and lists what changed.

## Task
Send this `User` on a round trip, and see what happens to the null.
check: says null is now omitted
hint: `encode User`.
solution: encode User
wrong: decode User
after: Synthesized code uses `encodeIfPresent`. To a server, "set this to null" and "leave it alone" may differ.

## Task
setup: sample company
`Employee` calls `encode` for its optionals instead. Make a key that was absent come out as null.
check: says was absent, is now null
hint: The second employee has no `is_retired`.
solution: encode Company
wrong: encode Employee employees[0]

## Task
```json
["2024-05-01T12:00:00Z"]
```
setup: set dates iso8601
An encoder takes nothing from a decoder. These dates decode with `.iso8601`. See what a plain `JSONEncoder()` sends back.
check: encoder-lacks-strategy
hint: `set encoder JSONEncoder()`, and then `encode [Date]`.
solution: set encoder JSONEncoder()
solution: encode [Date]
wrong: encode [Date]
after: That number is the seconds since 2001. Until you set an encoder, `encode` derives one from the decoder, and says so.

## Task
Key order changes from run to run. Encode the user in a form fit for a test: indented, with its keys sorted.
check: says "id" : 7
check: sorted
hint: `help encode` lists the flags.
solution: encode User --pretty --sorted-keys
wrong: encode User --sorted-keys

## Task
The same conformance serves other formats. Encode the user as a property list.
check: says <plist
hint: The flag is `--plist`.
solution: encode User --plist
wrong: encode User --pretty

## Write
```json
{"id": 7, "nickname": null}
```
To this server, a null clears the nickname. Type a `Codable` struct `Change` with an `id` and an optional `nickname`,
which is encoded even when it is nil. Then send it on a round trip with `encode`.
check: own
check: says the round trip changed nothing
unseen: {"id": 8, "nickname": "dj"} => value {"id": 8, "nickname": "dj"} => That one has a nickname.
hint: Write `encode(to:)` yourself, and call `encode` where the compiler would call `encodeIfPresent`.
```swift solution
struct Change: Codable {
  let id: Int
  let nickname: String?

  func encode(to encoder: any Encoder) throws {
    var container = encoder.container(keyedBy: CodingKeys.self)
    try container.encode(id, forKey: .id)
    try container.encode(nickname, forKey: .nickname)
  }
}
```
solution: encode Change
```swift wrong
struct Change: Codable { let id: Int; let nickname: String? }
```
wrong: encode Change

## Extra
```json accepted.json
{"text": "hello", "reply_to": 12}
```
A request is usually only `Encodable`, and is made in code. The server accepts the body in `accepted.json`. Type a struct
`Reply` with a `text` and a `replyTo`, build one in Swift, and compare it with that body.
check: encoder-lacks-strategy
hint: `encode Reply(text: "hi", replyTo: 7) --like accepted.json`.
solution: struct Reply: Encodable { let text: String; let replyTo: Int }
solution: encode Reply(text: "hi", replyTo: 7) --like accepted.json
wrong: encode User
after: Only keys, kinds and formats count, so the other text and number are no fault.

## Keep
This type writes its null, and the same conformance serves both kinds of property list.

```swift
import Foundation

struct Patch: Codable, Equatable {
  let nickname: String?

  func encode(to encoder: any Encoder) throws {
    var container = encoder.container(keyedBy: CodingKeys.self)
    try container.encode(nickname, forKey: .nickname)
  }
}

let encoder = JSONEncoder()
encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
let json = String(decoding: try encoder.encode(Patch(nickname: nil)), as: UTF8.self)
assert(json == #"{"nickname":null}"#)

for format in [PropertyListSerialization.PropertyListFormat.xml, .binary] {
  let plist = PropertyListEncoder()
  plist.outputFormat = format
  let copy = try PropertyListDecoder().decode(Patch.self, from: plist.encode(Patch(nickname: "dj")))
  assert(copy.nickname == "dj")
}
```

"""###,
    "15-apps": ###"""
# Codable in an app
format: 2
name: apps

Many decoding errors in an app are not about the model. `URLSession` does not throw on a 404 or a 500, so the error's
body reaches your decoder. And small values are often stored as JSON inside a string.

```json
{"error": {"status": 429, "reason": "Too many requests"}}
```

## Task
The app expected a `User`, and got this. Decode it as the app would.
check: error-body
hint: `decode User`.
solution: decode User
wrong: decode Company
after: Making the properties optional would hide this. Check the status code first.

## Task
```json
{"settings": "{\"theme\": \"dark\", \"font_size\": 19}"}
```
This is how `UserDefaults` might hold a struct. Decode the `Settings` in it.
check: decoded
check: value {"theme": "dark", "fontSize": 19, "notificationsEnabled": true}
nudge: json-in-string => The value is a string. It takes a second decode, of the text inside.
hint: `unwrap settings` opens the string as a document.
solution: unwrap settings
solution: decode Settings
wrong: decode Settings settings

## Task
setup: paste <plist><dict><key>song</key><data>eyJpZCI6IDd9</data></dict></plist>
More often an app stores `Data`. `defaults export` writes a property list, in which that is a `<data>` value. An older
version of the app has saved this `song`. See whether today's `Song` still reads it.
check: missing-key
check: faults 1
hint: `decode Song song` reaches into the data.
solution: decode Song song
wrong: decode Song
after: A property that is added must be optional, or every user's saved value fails to load.

## Write
```json
{"settings": "{\"fontSize\": 19}"}
```
Type a struct `Stored` with one `Int`, `fontSize`, which it reads from the JSON inside `settings`. Then decode it.
check: decoded
check: own
check: value {"fontSize": 19}
unseen: {"settings": "{\"theme\": \"2 tone\", \"fontSize\": 12}"} => value {"fontSize": 12} => The JSON in that one also has a theme, which is a string.
hint: Decode `settings` as a `String`, and give `Data(text.utf8)` to a second `JSONDecoder`.
```swift solution
struct Stored: Decodable {
  let fontSize: Int

  struct Inner: Decodable { let fontSize: Int }
  enum CodingKeys: String, CodingKey { case settings }

  init(from decoder: any Decoder) throws {
    let text = try decoder.container(keyedBy: CodingKeys.self).decode(String.self, forKey: .settings)
    fontSize = try JSONDecoder().decode(Inner.self, from: Data(text.utf8)).fontSize
  }
}
```
solution: decode Stored
```swift wrong
struct Stored: Decodable { let fontSize = 19 }
```
wrong: decode Stored

## Keep
Check the status before decoding.

```swift
import Foundation
#if canImport(FoundationNetworking)
  import FoundationNetworking
#endif

struct StatusError: Error { let code: Int }

func decode<T: Decodable>(_ type: T.Type, from reply: (Data, URLResponse)) throws -> T {
  let code = (reply.1 as? HTTPURLResponse)?.statusCode ?? 0
  guard (200..<300).contains(code) else { throw StatusError(code: code) }
  return try JSONDecoder().decode(type, from: reply.0)
}

func fetchIDs(from url: URL) async throws -> [Int] {
  try decode([Int].self, from: await URLSession.shared.data(from: url))
}

let busy = HTTPURLResponse(url: URL(string: "https://example.com")!, statusCode: 429, httpVersion: nil, headerFields: nil)!
assert((try? decode([Int].self, from: (Data("[]".utf8), busy))) == nil)
```

`@AppStorage` stores any `RawRepresentable` with a `String`. But such a type encodes its `rawValue` by default, so a
`rawValue` that encodes `self` recurses until it crashes. Write both methods out.

```swift
import Foundation

struct Filter: Codable, RawRepresentable {
  var minimum = 0

  enum CodingKeys: String, CodingKey { case minimum }

  init(minimum: Int) { self.minimum = minimum }

  init(from decoder: any Decoder) throws {
    minimum = try decoder.container(keyedBy: CodingKeys.self).decode(Int.self, forKey: .minimum)
  }

  func encode(to encoder: any Encoder) throws {
    var container = encoder.container(keyedBy: CodingKeys.self)
    try container.encode(minimum, forKey: .minimum)
  }

  init?(rawValue: String) {
    guard let filter = try? JSONDecoder().decode(Filter.self, from: Data(rawValue.utf8)) else { return nil }
    self = filter
  }

  var rawValue: String { (try? JSONEncoder().encode(self)).map { String(decoding: $0, as: UTF8.self) } ?? "{}" }
}

assert(Filter(rawValue: Filter(minimum: 3).rawValue)?.minimum == 3)
```

On Apple's systems, `@AppStorage` and SwiftData then take such types as they are.

```swift apple-only
import SwiftData
import SwiftUI

struct FilterView: View {
  @AppStorage("filter") var filter = Filter(minimum: 0)
  var body: some View { Text("\(filter.minimum)") }
}

struct Address: Codable { var city: String }

// SwiftData stores a Codable struct as an attribute. Changing the struct then changes the schema.
@Model final class Contact {
  var address: Address
  init(address: Address) { self.address = address }
}
```

In review, ask: Is the status checked first? Is the error logged whole? Is each optional really optional? Does each
enum survive a new value? Does each `try?` hide only what it should? Are the date and key strategies set in one place?

"""###,
    "16-drift": ###"""
# Keeping up with an API
format: 2
name: drift

A server changes, and tells no one. Some changes make a decode fail. Others are worse, because the decode succeeds and a
value is quietly lost. This lesson has a folder of old responses, `fixtures`, and a new one, `today.json`.

```json
[{"id": 1, "name": "夜航", "genre": "pop"}, {"id": 2, "name": "Gravel Road", "genre": "country"}]
```

```json fixtures/monday.json
[{"id": 1, "name": "夜航", "genre": "pop"}]
```

```json fixtures/tuesday.json
[{"id": 2, "name": "Gravel Road"}, {"id": 3, "name": null}]
```

```json fixtures/wednesday.json
[{"id": 4, "name": "Static Bloom", "genre": "rock"}]
```

```json today.json
[{"id": 1, "name": "夜航", "style": "pop"}, {"id": 2, "name": "Gravel Road", "style": "country"}]
```

## Task
One response proves little. Decode everything in `fixtures` as `[Song]` with one command, and find the one that fails.
check: valueNotFound at $[1].name
check: says of 3 documents
hint: `check` takes a type and then any number of files or folders.
solution: check [Song] fixtures
wrong: check [Song] fixtures/monday.json
after: In CI, that command exits with 1 as soon as one response stops decoding.

## Task
`today.json` passes that check. See how its structure differs from that of the open document.
check: says was "genre"
hint: The command is `diff`, followed by the newer file.
solution: diff today.json
wrong: diff fixtures/monday.json

## Task
Now ask what that change does to `[Song]`.
check: says was filled and is now nil
hint: Add `--as [Song]`.
solution: diff today.json --as [Song]
wrong: diff today.json
after: `genre` is optional, so nothing throws. Every song has simply lost its genre.

## Write
```json
[{"id": 1, "name": "夜航"}]
```
Load this model with `edit`, or type it in. Have `fix` mend it for all of `fixtures`, and apply the patch with `--write`.
Then decode `[Entry]`.
```swift draft
struct Entry: Decodable {
  let id: Int
  let name: String
}
```
check: decoded
check: own
check: ran fix
check: value [{"id": 1, "name": "夜航"}]
unseen: [{"id": 5, "name": null}] => value [{"id": 5, "name": null}] => A name can be null. Did `fix` see the fixtures, and did it write its patch?
unseen: [{"name": "a"}] => keyNotFound => No response has lacked its id, so that should stay required.
hint: `fix [Entry] --also fixtures` shows the patch, and `--write` applies it.
```swift solution
struct Entry: Decodable {
  let id: Int
  let name: String
}
```
solution: fix [Entry] --also fixtures --write
solution: decode [Entry]
wrong: struct Entry: Decodable { let id: Int; let name: String }
wrong: fix [Entry] --write
wrong: decode [Entry]

## Keep
Keep real responses in the repository, and run `check` and `diff --as` on them in CI. When a key is renamed, old and new
servers may both be about for a while, so read both keys.

```swift
import Foundation

struct Song: Decodable {
  let genre: String?

  enum CodingKeys: String, CodingKey { case genre, style }

  init(from decoder: any Decoder) throws {
    let container = try decoder.container(keyedBy: CodingKeys.self)
    genre =
      try container.decodeIfPresent(String.self, forKey: .style)
      ?? container.decodeIfPresent(String.self, forKey: .genre)
  }
}

let songs = try JSONDecoder().decode([Song].self, from: Data(#"[{"genre": "pop"}, {"style": "rock"}]"#.utf8))
assert(songs.map(\.genre) == ["pop", "rock"])
```

"""###,
    "17-saved-data": ###"""
# Changing a saved model
format: 3
name: saved-data

An app saves its settings with `Codable`. After an update, the new code has to read what the old code wrote. If it throws,
most apps start again from the defaults, and their users lose what they had chosen. Here are two releases of one model.

```swift v1/Setup.swift
struct Setup: Codable {
  var city: String
  var nickname: String?
}
```

```swift v2/Setup.swift
struct Setup: Codable {
  var city: String
  var displayName: String?
  var fontSize: Int = 17
}
```

```json
{"city": "Bergen", "nickname": "Owl"}
```

## Task
You need no saved file to find out what a type writes. Have the shell make up a document for the template `Song`.
check: says made up
hint: The command is `example`, followed by the type.
solution: example Song
wrong: types Song
after: It has run the type's own `init(from:)`, and answered every call. The same can be done with an older release.

## Extra
Load `v2` with `models`, and ask whether it reads what `v1` has saved.
check: says Setup.fontSize is now required
hint: `compat Setup --base v1`. In a project, the base is a tag or a branch.
solution: models v2
solution: compat Setup --base v1
wrong: models v2
after: A synthesized `init(from:)` ignores default values, so the new property breaks every saved file. The rename is worse: it decodes, and the name is gone.

## Write
Write a `Setup` like that of `v2` which reads the files of both releases, and decode it. `fix Setup --base v1` shows one way.
```swift draft
struct Setup: Decodable {
  var city: String
  var displayName: String?
  var fontSize: Int = 17
}
```
check: decoded
check: own
check: value {"city": "Bergen", "displayName": "Owl", "fontSize": 17}
unseen: {"city": "Oslo", "displayName": "Fox", "fontSize": 20} => value {"city": "Oslo", "displayName": "Fox", "fontSize": 20} => What the new release saves must be read too.
unseen: {"city": "Oslo"} => value {"city": "Oslo", "displayName": null, "fontSize": 17} => Someone may have had no nickname.
hint: Write `init(from:)`. Use `decodeIfPresent` with `??`, once for the old key and once for the default.
```swift solution
struct Setup: Decodable {
  var city: String
  var displayName: String?
  var fontSize: Int

  enum CodingKeys: CodingKey { case city, displayName, nickname, fontSize }

  init(from decoder: any Decoder) throws {
    let container = try decoder.container(keyedBy: CodingKeys.self)
    city = try container.decode(String.self, forKey: .city)
    displayName =
      try container.decodeIfPresent(String.self, forKey: .displayName)
      ?? container.decodeIfPresent(String.self, forKey: .nickname)
    fontSize = try container.decodeIfPresent(Int.self, forKey: .fontSize) ?? 17
  }
}
```
solution: decode Setup
wrong: struct Setup: Decodable { var city: String; var displayName: String?; var fontSize: Int? }
wrong: decode Setup

## Keep
A new property of a saved type is optional, or has its default in `init(from:)`. A key and a raw value never change, even
when their Swift names do. Run `compat` in CI against every release that someone may still have.

```swift
import Foundation

struct Setup: Codable {
  var displayName: String?

  enum CodingKeys: String, CodingKey { case displayName = "nickname" }
}

let setup = try JSONDecoder().decode(Setup.self, from: Data(#"{"nickname": "Owl"}"#.utf8))
assert(setup.displayName == "Owl")
```

"""###,
  ]
  package static let explanations: [String: String] = [
    "codes": ###"""
# What `explain` says about each code

## empty-input
lesson: apps
There is no text at all. A 204 reply has no body, and nor do many errors.
$ printf '' | json-explorer - -c ls
- Check the status code before decoding. It costs one branch.
- Give endpoints without a body their own method that decodes nothing.

## html-body
lesson: apps
The text is a web page. A proxy, a login wall or the server itself has answered in place of the API.
> paste <html><title>502 Bad Gateway</title></html>
- Check the status code and Content-Type before decoding. The model needs no change.
- Check the URL and the credentials, if it always happens.

## xml-body
lesson: apps
The text is XML. Some servers fall back on it when a request does not ask for JSON.
> paste <user id="7"/>
- Send `Accept: application/json`. It only helps if the server has both.
- Read it with XMLParser, which does not work with Codable.

## binary-input
lesson: apps
The input is not text: an image, a database or some other binary format.
$ printf '%%PDF-1.7' | json-explorer - -c ls
- Check the file name or the URL, and the Content-Type.

## compressed-input
lesson: apps
The input is a compressed file. URLSession unpacks only what is marked with Content-Encoding.
$ printf '\037\213\010' | json-explorer - -c ls
- Unpack it first, or pass --compressed to curl.
- Have the server send the Content-Encoding header, so that clients unpack it themselves.

## truncated-input
lesson: errors
The text ends while something is still open. A log or a console cut it, or the transfer stopped early.
> paste {"id": 7, "tags": ["a"
- Write the bytes to a file instead of printing them.
- If the app itself receives it cut, check the transfer's error; never decode a partial body.

## curly-quotes
lesson: errors
A typographic quote stands where JSON needs a straight one. Word processors and chat apps put them in.
> paste {“id”: 7}
- Copy the original text, from a code block or a file.
- Replace the quotes by hand. Leave those inside strings alone.

## python-dump
lesson: errors
This is how Python prints a value, with None, True and False. It only resembles JSON.
> paste {'ok': True}
- Print it with json.dumps().

## description-dump
lesson: errors
This is how Swift or NSDictionary prints a value. The types are already lost: 1 may have been true.
> paste { id = 7; }
- Print the bytes that arrived: `print(String(decoding: data, as: UTF8.self))`.

## log-prefix
lesson: errors
Other text comes with the JSON, such as a timestamp, a JSONP callback or an anti-XSSI prefix. It has been taken off here.
> paste 12:00:01 INFO {"id": 7}
- If a logger added it, the app never saw it, and nothing is wrong.
- If the server sends it, drop those bytes before decoding.

## missing-comma
lesson: errors
Two members or elements follow each other with no comma between them.
> paste {"id": 7 "name": "a"}
- Add the comma. If a program wrote this, have it use a JSON library.

## trailing-text
lesson: errors
The JSON is complete, and something else follows it. JSONDecoder refuses the whole text for that.
> paste {"id": 7} done
- Remove what follows, which is often a warning that the server printed.

## syntax-error
lesson: errors
The text breaks the grammar of JSON, in a way that has no more specific code.
> paste {"id": }
- Mend the text at the place shown. If a program wrote it, have it use a JSON library.

## too-deep
lesson: errors
Arrays and objects are nested more than 512 levels deep, which JSONDecoder refuses too.
$ printf '%0600d' 0 | tr 0 '[' | json-explorer - -c ls
- Send a flat list with parent IDs in place of the tree. It needs a change on the server.

## bad-encoding
lesson: errors
The input is marked as UTF-16 or UTF-32, and has bytes that are not valid in it.
$ printf '\377\376[\000\000\334' | json-explorer - -c ls
- Get the original again, as UTF-8. Something converted or cut this copy.

## json5-syntax
lesson: errors
The text has comments, single quotes, bare keys or other JSON5. It loads here, but JSONDecoder refuses it by default.
> {"id": 7 /* first */}
> decode [String: Int]
- Set `allowsJSON5`. It needs macOS 12 or iOS 15.
- Have the writer produce plain JSON, which every client reads.

## non-finite-literal
lesson: dates
A bare NaN or Infinity is not JSON. Python writes them by default.
> [NaN]
> decode [Double]
- Have the server send null, and make the property optional.
- Set `allowsJSON5`, which also lets all other JSON5 through.

## not-strict-json
lesson: errors
JSONDecoder or this shell reads the text, but it is not strict RFC 8259, and other parsers may refuse it.
> [1,]
> validate
- Save the output of `show`, which is strict JSON. Comments are lost.

## http-status
lesson: apps
The server replied with a status outside 200 to 299, so the body is not the payload.
> load http://127.0.0.1:8000/missing
- Check the URL and the credentials; the body usually says what is wrong.
- Use `--any-status` to explore the error's own shape, and give it a type in the app.

## invalid-utf8
lesson: errors
A string has bytes that are not UTF-8. JSONDecoder fails when a model reads that string, and gives no path.
$ printf '["caf\351"]' | json-explorer - -c ls
- Have the server send UTF-8.
- Convert first, with `String(data:encoding: .isoLatin1)`. You must know the true encoding.

## lone-surrogate
lesson: errors
A string has half of an escaped emoji, because something cut it by UTF-16 units.
> ["\ud83c"]
> decode [String]
- Cut by character on the server.
- Remove unpaired escapes before decoding, at the cost of a pass over the text.

## bad-escape
lesson: errors
A backslash starts an escape that JSON does not have, as in a Windows path pasted into a string.
> ["C:\dir"]
> decode [String]
- Double the backslash where the text is written.

## control-character
lesson: errors
A string holds a raw line break, tab or other control character, which JSON needs escaped.
$ printf '["a\tb"]' | json-explorer - -c ls
- Have the writer use a JSON library in place of joining strings.

## malformed-number
lesson: errors
A number has a leading zero or a bare point. JSONDecoder only notices when a model reads it.
> [007]
> decode [Int]
- Send codes with leading zeros as strings, and numbers without them.

## missing-key
lesson: optionals
A property that is not optional has no key in the object.
> {"id": 7}
> decode Song
- Make the property optional, if absence is normal. Every user of it must then handle nil.
- Use `decodeIfPresent(…) ?? default`. It takes a hand-written init(from:).
- Leave it failing, if the value is essential, and report it to the server's owners.

## near-miss-key
lesson: synthesis
The object has a key that is spelled almost like the one that the model asks for. For an optional this is only a warning, because nothing throws.
> {"id": 7, "Name": "a"}
> decode Song
- Map the key in CodingKeys, which must then list every property.
- Rename the property.

## snake-case-key
lesson: keys
The document's key is in snake case, and the model's is in camel case.
> {"data": 1, "meta": {"page": 1, "total_pages": 4}}
> decode APIResponse<Int>
- Set `.convertFromSnakeCase`. It applies to every type, is slower, and trips on acronyms.
- Map the key in CodingKeys. It is more to write, and can be searched for.

## acronym-key
lesson: keys
convertFromSnakeCase turns image_url into imageUrl, which is not imageURL. An optional then stays nil with no error.
> {"display_name": "a", "image_url": "https://example.com"}
> set keys snake
> decode Poster
- Add `case imageURL = "imageUrl"` to CodingKeys.
- Name the property imageUrl, against Swift's conventions.

## snake-case-coding-key
lesson: keys
The strategy has converted the document's keys before they meet raw values that are still in snake case.
> {"font_size": 19}
> set keys snake
> decode Settings
- Drop the strategy, if every type has CodingKeys.
- Drop the raw values, if other types rely on the strategy.

## default-ignored
lesson: optionals
The property has a default value, and the synthesized init(from:) does not use it.
> {"theme": "dark"}
> decode Preferences
- Write init(from:) with `decodeIfPresent(…) ?? default`. It must then cover every property.
- Use a property wrapper with a container overload, which can be reused.

## wrapper-missing-key
lesson: wrappers
A wrapped property needs its key even if it is optional, because the wrapper itself is not.
> @propertyWrapper struct Plain: Decodable { var wrappedValue: String? }
> struct Person: Decodable { @Plain var bio: String? }
> {}
> decode Person
- Overload `KeyedDecodingContainer.decode` for the wrapper. It must be visible where the model is compiled.

## envelope
lesson: envelopes
The payload is one level down, inside an object that wraps it.
> {"data": [1, 2]}
> decode [Int]
- Decode a generic envelope, and return its payload. One small type serves every endpoint.

## error-body
lesson: apps
The object is the API's report of an error, and not the payload.
> {"error": "rate limited"}
> decode Song
- Check the status code or the error key first, and decode an error type.
- For rows inside a list, decode an enum of payload and error. Optional properties would only hide it.

## dotted-key
lesson: keyed
A raw value with a dot is one key, and not a path into the document.
> struct Photo: Decodable { let author: String; enum CodingKeys: String, CodingKey { case author = "author.name" } }
> {"author": {"name": "studio"}}
> decode Photo
- Read it through a nested container, which keeps the model flat.
- Declare a struct for the inner object, and let the compiler write the rest.

## punctuated-key
lesson: keys
The key has a number, a space or punctuation that no Swift name can have.
> {"@id": 7, "name": "a"}
> decode Song
- Give the key as a raw value in CodingKeys.

## observable-keys
lesson: apps
The Observable macro stores each property under a name with an underscore, and the synthesized keys follow those names.
> import Observation
> @available(macOS 14, *) @Observable final class Lamp: Decodable { var label = "" }
> {"label": "hall"}
> decode Lamp
- Write CodingKeys, with `case _label = "label"` for each property.
- Decode a plain struct, and copy it into the observed class.

## key-one-level-down
lesson: keyed
The key is not in the object, but in an object inside it.
> {"id": 7, "attributes": {"name": "a"}}
> decode Song
- Read it through a nested container.
- Declare a struct for the inner object.

## key-one-level-up
lesson: keyed
The model looks for a nested object whose keys lie in the outer one, or for a key that its parent has.
> struct Alarm: Decodable { struct Clock: Decodable { let hour: Int }; let time: Clock }
> {"hour": 6}
> decode Alarm
- When the key is absent, decode the inner type from the same decoder. Both layouts then work.
- Move the property to the type whose object has the key.

## path-not-found
lesson: keyed
A command named a path that is not in the document.
> {"id": 7}
> cd name
- Use `ls`, `find` or Tab to see what is there.

## null-value
lesson: optionals
The value is null, and the type is not optional.
> [1, null]
> decode [Int]
- Make it optional, if null has a meaning.
- Use `decodeIfPresent(…) ?? default`, if it has none. Null and the default then look the same.

## quoted-number
lesson: single
The number is in quotes, so it is a string. JSONDecoder never converts between the two.
> ["7"]
> decode [Int]
- Decode a String and convert it, throwing if that fails.
- Use a wrapper that takes both, if the server is not consistent.
- Keep it a String, if it is an identifier.

## quoted-non-finite
lesson: dates
NaN or an infinity is sent as a string, since JSON has no number for it.
> ["NaN"]
> decode [Double]
- Set `.convertFromString` with the exact spellings. It applies to every Double.

## unquoted-string
lesson: single
A number or a Boolean stands where the model has a String.
> [2200]
> decode [String]
- Try both types, and convert. Leading zeros are already gone.
- Change the property's type, if it never comes in quotes.

## loose-bool
lesson: single
The server writes Booleans as 0 and 1, or as strings. Bool takes only true and false.
> [1]
> decode [Bool]
- Decode a type like `Flag`, or wrap the property.
- Keep the Int, and add a computed Bool. It is the least code.

## empty-array-for-object
lesson: single
An empty object has come as []. PHP writes it so, having one type for both.
> {"tags": []}
> decode [String: [String: Int]]
- Treat an empty array as empty or nil in init(from:).
- Have the server cast the value to an object.

## object-for-array
lesson: single
An object stands where the model has an array: a lone element, or a list keyed by index.
> {"id": 7, "name": "a"}
> decode [Song]
- Decode the element type, if there is always one.
- Accept one or many in init(from:), as converted XML needs.

## array-for-object
lesson: synthesis
An array stands where the model has a struct or a dictionary.
> [{"id": 7, "name": "a"}]
> decode Song
- Decode `[Song].self`. An array needs no wrapper type.

## json-in-string
lesson: apps
The value is a string whose text is JSON. It was encoded twice.
> ["[1, 2]"]
> decode [[Int]]
- Decode the String, and run a second JSONDecoder on it. That one needs its own strategies.
- Have the server embed the value itself.

## dictionary-keys
lesson: dynamic-keys
A dictionary is read from an object only if its keys are String, Int or CodingKeyRepresentable. Any other is a flat array of keys and values.
> {"rock": 1}
> decode [Genre: Int]
- Conform the key type to CodingKeyRepresentable. An unknown key then throws.
- Decode `[String: V]` and convert the keys, dropping those that you do not know.

## enum-shape
lesson: polymorphism
An enum without raw values is synthesized to read {"case": {…}}, which servers rarely send.
> enum Light: Decodable { case on, off }
> ["on"]
> decode [Light]
- Give it a raw type, if it has no payloads.
- Write init(from:) for the server's shape.

## placeholder-value
lesson: optionals
The server writes "", "N/A" or false for no value. An optional accepts only null and absence.
> [""]
> decode [Int?]
- Turn that exact placeholder into nil, in init(from:) or a wrapper.
- `try?` is shorter, and hides every other fault too.

## empty-object-for-nil
lesson: optionals
The server writes {} for no value. An optional accepts only null and absence.
> [{"id": 7, "name": "a"}, {}]
> decode [Song?]
- Turn the empty object into nil in init(from:).
- Making every property optional would hide the real faults too.

## keyed-list
lesson: dynamic-keys
The model has an array, and the value is an object with each element under its identifier, as Firebase writes lists.
> {"k81": {"id": 7, "name": "a"}}
> decode [Song]
- Decode a dictionary, and take the identifier from the key. The order is lost.

## tuple
lesson: unkeyed
The array is a record: each position has its own type and meaning.
> [["otters", 12], ["herons", 9]]
> decode [[String]]
- Decode a struct that reads an unkeyed container, one position after another.

## timestamp-object
lesson: dates
The date is an object of seconds and nanoseconds, as Firestore and Protocol Buffers write it. No built-in strategy reads that.
> [{"_seconds": 1741339800, "_nanoseconds": 0}]
> decode [Date]
- Decode the object, and make the Date from its seconds since 1970.
- Do that in a `.custom` strategy, if every date comes so.

## property-list-form
lesson: encoding
PropertyListDecoder has no strategies. It reads a Date only from `<date>`, Data only from `<data>`, and a URL from a dictionary.
> paste <plist><dict><key>home</key><string>https://example.com</string></dict></plist>
> decode URL home
- Decode what is there, such as a String, and convert it.
- Write the file with PropertyListEncoder, which gives each type the form that is read.

## null-omitted
lesson: encoding
Synthesized code leaves the key of a nil property out. To a server, null may mean "clear this", and no key "leave it alone".
> sample user
> encode User
- Write encode(to:), and call `encode` in place of `encodeIfPresent`. Nil is then always null.
- Declare a double optional, such as `String??`, if both are needed. Nil leaves the key out, and `.some(nil)` writes null.

## encoder-lacks-strategy
lesson: encoding
An encoder takes nothing from a decoder. Without strategies of its own, it writes keys as the model spells them, and dates as seconds since 2001.
> ["2024-05-01T12:00:00Z"]
> set dates iso8601
> set encoder JSONEncoder()
> encode [Date]
- Give the encoder the strategy that matches the decoder's. It then applies to every type that the encoder writes.
- Convert the one value in encode(to:), if other types need the encoder as it is.

## fraction-dropped
lesson: dates
The `.iso8601` strategy and an XML property list write whole seconds, so a date loses its milliseconds.
> ["2024-05-01T12:00:00.417Z"]
> set dates iso8601
> encode [Date]
- Use a `.custom` strategy that writes fractional seconds.
- Leave it, if the server never compares the time with one that it has sent.

## uuid-case
lesson: encoding
A UUID is always written in upper case. A server that compares identifiers as text does not find its own.
> ["0c8f0c0e-1111-4222-8333-444455556666"]
> encode [UUID]
- Write `uuidString.lowercased()` in encode(to:).
- Keep the identifier as a String, if the app only hands it back.

## dictionary-as-array
lesson: dynamic-keys
A dictionary is written as an object only if its keys are String, Int or CodingKeyRepresentable. Any other is a flat array of keys and values.
> enum Size: String, Encodable { case small }; struct Stock: Encodable { let counts: [Size: Int] }
> {"counts": {"small": 1}}
> encode Stock
- Conform the key type to CodingKeyRepresentable. That also changes how it is decoded, so saved arrays no longer open.
- Convert the keys to strings in encode(to:).

## property-not-encoded
lesson: encoding
A stored property is not written. It has no case in CodingKeys, encode(to:) leaves it out, or it is in a class whose encode(to:) does not run.
> class Base: Encodable { var id = 0 }; class Item: Base { var name = "" }
> {"id": 1, "name": "a"}
> encode Item
- Give it a case in CodingKeys, or write it in encode(to:).
- In a subclass, override encode(to:), and call `super.encode(to:)` with the same encoder.

## invalid-value
lesson: dates
The encoder throws EncodingError.invalidValue. Most often a Double is NaN or infinite, as after a division by zero, and JSON has no such numbers.
> ["NaN"]
> set floats Infinity -Infinity NaN
> set encoder JSONEncoder()
> encode [Double]
- Guard the sum that gives the number.
- Set `nonConformingFloatEncodingStrategy`, if the server takes strings for them.

## graphql-error
lesson: envelopes
A GraphQL field is null because the query failed there, and an entry of `errors` says why.
> {"errors": [{"message": "expired", "path": ["id"]}], "data": {"id": null, "name": "a"}}
> decode Song data
- Decode `errors`, and show them. Only then make the field optional.

## wrong-type
lesson: errors
The value is of another kind than the model asks for, with no more specific cause.
> [{"amount": 7}]
> decode [Int]
- Change the property's type to match.
- Use an enum that tries each, if the server sends both. Every user must then switch on it.

## past-end
lesson: unkeyed
An initializer asked an unkeyed container for more elements than it has.
> []
> unkeyed
> decode Int
- Check `isAtEnd` first, or use decodeIfPresent for a trailing element.

## fraction-in-integer
lesson: errors
A number with a fraction stands where the model has an integer. JSONDecoder blames the JSON and gives no path.
> [1.5]
> decode [Int]
- Declare it as Double, or as Decimal for money.
- Decode a Double and round it, which loses the fraction.

## number-overflow
lesson: errors
The number is outside the range of its type. JSONDecoder blames the JSON and gives no path.
> [300]
> decode [UInt8]
- Use a wider type. Decimal holds 38 digits.
- Have large identifiers sent as strings.

## unknown-enum-value
lesson: single
The value is none of the enum's raw values. Making the property optional does not help.
> ["jazz"]
> decode [Genre?]
- Add an `unknown` case and an init(from:) that falls back on it. The value itself is lost unless the case keeps it.
- Use a RawRepresentable struct with static constants. Switches then need a default.

## unknown-tag
lesson: polymorphism
The key that says which kind of object this is has a value that the model does not know.
> {"type": "album"}
> decode Target
- Add an `unknown` case, so that old versions of the app survive new kinds.
- Drop such elements with a lossy array, and log them.

## no-alternative-fits
lesson: single
The type tries several others in turn, and each failed. The report lists why, closest first.
> [true]
> decode [IntOrString]
- Mend the closest alternative, or add one.
- Choose by a tag where there is one: the error is then exact.

## date-mismatch
lesson: dates
The date is not in the format of the decoder's strategy. The default wants a number, hence the puzzling "expected Double".
> ["2024-06-01T12:00:00Z"]
> decode [Date]
- Set the strategy that fits. One decoder has only one.
- Use a `.custom` closure for several formats. Make its formatters once.

## date-pattern
lesson: dates
A formatter's pattern has a mistake that most dates survive: hh for HH, YYYY for yyyy, DD for dd, or a quoted Z with no time zone. Or it has no fixed locale.
> ["2025-06-14 12:40"]
> set dates "yyyy-MM-dd hh:mm"
> decode [Date]
- Correct the pattern, and set the locale en_US_POSIX.
- Use `.iso8601`, if the dates are in that format.

## empty-url
lesson: optionals
The server writes "" for no URL. URL throws on it, and so does an optional URL.
> [""]
> decode [URL?]
- Decode a String, and use `URL(string:)`, which gives nil. Other bad URLs then vanish too.

## bad-url
lesson: optionals
The string is not a URL, even after percent-encoding.
> ["https://a b.example"]
> decode [URL]
- Decode a String and convert it, if users type these.
- Have the server validate it.

## bad-uuid
lesson: single
UUID reads only the form 8-4-4-4-12, with hyphens.
> ["3f2c8a1077de4b5a8e210a9b6c4d5e77"]
> decode [UUID]
- Keep it a String, or wrap it in an ID type. You rarely need its bytes.
- Insert the hyphens in init(from:).

## base64url
lesson: dates
The data is in base64url, with - and _ and no padding, as tokens are. The default strategy reads plain base64.
> ["-_8"]
> decode [Data]
- Convert it in a `.custom` data strategy, which then applies to every Data.

## bad-base64
lesson: dates
The string is not base64. It may have line breaks or a data: prefix, or be plain text.
> ["not base64!"]
> decode [Data]
- Decode a String. For line breaks, convert with `.ignoreUnknownCharacters`, which also forgives real damage.

## second-decoder
lesson: apps
The model runs a second JSONDecoder on a string, and that one fails. Its error has a path within the string.
> struct Note: Decodable { init(from decoder: any Decoder) throws { _ = try JSONDecoder().decode([Int].self, from: Data(String(from: decoder).utf8)) } }
> ["[true]"]
> decode [Note]
- Mend the inner type. `unwrap` opens the string, and `decode` there finds every fault.
- Give the second decoder the strategies of the first.

## rejected-by-model
lesson: errors
The type's own init(from:) threw, on a value that the decoder had accepted.
> ["maybe"]
> decode [Flag]
- Read the check at the line shown. Widen it if the value is legitimate.

## stuck-loop
lesson: lossy
A loop over an unkeyed container swallows an error, and the cursor stays, so it asks for the same element for ever.
> [null]
> decode StuckList
- Step over the element with a type that reads nothing. The element is lost, so log the error.
- Decode an array of a wrapper that holds a Result.

## model-hang
lesson: lossy
An initializer ran for seconds without reading anything new, and was stopped.
> struct Spin: Decodable { init(from decoder: any Decoder) { while true {} } }
> {}
> decode Spin
- Find the loop whose condition never changes.
- Raise JSON_EXPLORER_MODEL_SECONDS, if it is only slow.

## model-crash
lesson: optionals
An initializer trapped, overflowed the stack or used up its memory. In the app this is a crash, which no catch can handle.
> struct Rash: Decodable { init(from decoder: any Decoder) { _ = try! Int(from: decoder) } }
> {}
> decode Rash
- Replace `!`, `try!` and fatalError with a thrown DecodingError.
- Do not decode Self from Self's own value.

## swallowed-error
lesson: optionals
The decode succeeded, because `try?` or a catch threw an error away, and a value with it.
> {"price": "89.00"}
> decode Listing
- Use decodeIfPresent, which forgives only absence and null, and mend what then fails.
- Keep the fallback and log the error, if the value does not matter.

## property-not-decoded
lesson: envelopes
The document has a value for a property that is never decoded: a `let` with an initial value, or one that CodingKeys leaves out.
> struct Order: Decodable { let currency = "USD" }
> {"currency": "JPY"}
> decode Order
- Remove the initial value, or add the case to CodingKeys.
- Rename the property, if it is meant to be the app's own.

## skipped-element
lesson: unkeyed
The cursor moved past an element that was never decoded. A peek with nestedContainer does that.
> [{"type": "song", "id": 1, "name": "a"}, {"type": "song", "id": 2, "name": "b"}]
> decode PeekingList
- Peek on a copy of the container.
- Decode an enum that reads the tag in its own init(from:).

## implausible-date
lesson: dates
A number was read as a date far from the present, so the epoch or the unit is probably wrong.
> [1717243200000]
> decode [Date]
- Set the strategy that the report names. It applies to every Date.
- Convert that one property by hand.

## lost-precision
lesson: errors
The number has more digits than a Float or a Double keeps, and has changed.
> [16777217]
> decode [Float]
- Use Int for counts and identifiers, and Decimal for money. Decode Decimal directly, never by way of Double.
- Before macOS 14 and iOS 17 a Decimal may pass through Double too. For those systems, have the number sent as a string.

## duplicate-key
lesson: keyed
An object has a key twice. JSONDecoder takes the first value, and most other parsers take the last.
> {"a": 1, "a": 2}
> decode [String: Int]
- Have the server send it once. A model cannot reach the second value.

## older-os
lesson: dates
On Apple systems the decoder comes with the OS. Newer ones read this value, and older ones refuse it.
> ["2024-06-01T12:00:00.250Z"]
> set dates iso8601
> decode [Date]
- Parse fractional seconds and zones such as +09 in a `.custom` strategy, and percent-encode URLs yourself.
- Raise the deployment target, and lose those users.

## superclass-not-decoded
lesson: polymorphism
A subclass decodes, but its superclass's properties get nothing: super.init(from:) is not called, or their keys are under "super".
> class Boat: Decodable { var name: String?; init() {} }
> final class Yacht: Boat { enum Key: CodingKey { case masts }; required init(from decoder: any Decoder) throws { _ = try decoder.container(keyedBy: Key.self).decode(Int.self, forKey: .masts); super.init() } }
> {"masts": 2, "name": "Petrel"}
> decode Yacht
- Call super.init(from:) with the decoder, or with superDecoder() if the keys are under "super".
- Make encode(to:) agree with it.

## empty-alternative
lesson: polymorphism
A type tries others in turn, and the one that won read nothing. All its properties are optional, so it fits any object.
> struct Keep: Decodable { let column: String? }
> {"id": 7, "name": "a"}
> decode Keep | Song
- Make one property of that type required, or try it last.
- Choose by a tag where there is one.

## key-read-twice
lesson: keyed
An initializer reads one key for two properties, and never reads the key of the second.
> struct Size: Decodable { let width: Int; let height: Int; enum Key: CodingKey { case width, height }; init(from decoder: any Decoder) throws { let c = try decoder.container(keyedBy: Key.self); width = try c.decode(Int.self, forKey: .width); height = try c.decode(Int.self, forKey: .width) } }
> {"width": 3, "height": 4}
> decode Size
- Read each property with its own key.

## possible-rename
lesson: keys
A type's only absent optional is absent everywhere, and its only unread key has a like name and a value of the same kind. That is what a renamed key looks like.
> struct Disc: Decodable { let name: String? }
> {"title": "Blue"}
> decode Disc
- Map the key in CodingKeys, if it is the same thing.
- Add a property for the new key, if it is not.

## spec-optional
lesson: optionals
A specification lists the keys that are required, and the model requires one that is not among them. Specifications often list too few, so this is only a warning.
$ echo '{"required": ["id"], "properties": {"id": {"type": "integer"}, "name": {"type": "string"}}}' > disc.json && json-explorer -c 'struct Disc: Decodable { let id: Int; let name: String }' -c 'check Disc disc.json#'
- Make the property optional.
- `allow spec-optional`, if the server always sends the key.

## foundation-refuses
lesson: errors
The number is valid JSON, and decodes here, but a bug in Foundation makes JSONDecoder fail on it.
> [0e1]
> decode [Double]
- Have the server write the number without an exponent.
- Declare it as Decimal, which is read in another way.

## encoding-mismatch
lesson: encoding
What the model encodes does not decode again. Often init(from:) is written by hand and encode(to:) is synthesized. With `--like`, it is any other difference from the example.
> struct Tag: Codable { let name: String; init(from decoder: any Decoder) throws { name = try String(from: decoder) } }
> ["new"]
> encode [Tag]
- Write encode(to:) so that it gives what init(from:) reads.
- Declare the type Decodable only, if it is never stored or sent.

"""###,
  ]
}
