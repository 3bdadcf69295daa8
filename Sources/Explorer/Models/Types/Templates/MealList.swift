/// The envelope around a list of meals.
struct MealList: Codable, Hashable {
  let meals: [Meal]
}
