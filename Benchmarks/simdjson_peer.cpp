// Loads a file into simdjson's DOM, and prints the value at a JSON Pointer.
#include <simdjson.h>

#include <cstdlib>
#include <iostream>

int main(int count, char **arguments) {
  if (count != 3) return 2;
  simdjson::dom::parser parser;
  std::cout << parser.load(arguments[1]).at_pointer(arguments[2]).value() << std::endl;
  std::_Exit(0);
}
