#include "json.h"

#include <nlohmann/json.hpp>

#include <sstream>

namespace troupe::test {

std::vector<Record> parse_json_lines(const std::string& text) {
    std::vector<Record> records;
    std::istringstream lines{text};
    for (std::string line; std::getline(lines, line);) {
        const nlohmann::json flat = nlohmann::json::parse(line).flatten();
        Record& record = records.emplace_back();
        for (const auto& item : flat.items()) {
            record[item.key()] = item.value().is_string() ? item.value().get<std::string>() : item.value().dump();
        }
    }
    return records;
}

double number(const Record& record, const std::string& pointer) { return std::stod(record.at(pointer)); }

} // namespace troupe::test
