import Tagged

struct Player: Decodable { let id: Tagged<Player, Int> }
