// JSON as flat text, so that only one file of the tests compiles a parser. Link test_json.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace troupe::test {

/// A JSON object's values as text, by JSON pointer: `/tick_ms/mean`.
using Record = std::map<std::string, std::string>;

/// One for each line. Throws if a line is not JSON.
std::vector<Record> parse_json_lines(const std::string& text);
double number(const Record& record, const std::string& pointer);

} // namespace troupe::test
