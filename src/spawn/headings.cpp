#include "headings.h"

#include <troupe/core/text.h>

#include <algorithm>
#include <array>

namespace troupe::spawn {
namespace {

using Part = Heading::Part;

constexpr std::array<std::pair<std::string_view, Part>, 9> bounds{{{"", Part::both},
                                                                   {"min", Part::least},
                                                                   {"minimum", Part::least},
                                                                   {"least", Part::least},
                                                                   {"from", Part::least},
                                                                   {"max", Part::most},
                                                                   {"maximum", Part::most},
                                                                   {"most", Part::most},
                                                                   {"to", Part::most}}};

Heading match(std::string_view plain, std::span<const std::string> stats) {
    for (const auto& [word, part] : bounds) {
        for (std::size_t stat = 0; stat < stats.size(); ++stat) {
            const std::string name = plain_name(stats[stat]);
            if (plain.size() == name.size() + word.size() && ((plain.starts_with(name) && plain.ends_with(word)) ||
                                                              (plain.starts_with(word) && plain.ends_with(name))))
                return {part, stat};
        }
    }
    if (plain == "type" || plain == "name") return {Part::name};
    return {plain == "weight" ? Part::weight : Part::unknown};
}

std::string without_brackets(std::string_view text) {
    std::string rest;
    int depth = 0;
    for (const char letter : text) {
        depth += letter == '(' || letter == '[' ? 1 : 0;
        if (depth == 0) rest += letter;
        depth -= depth > 0 && (letter == ')' || letter == ']') ? 1 : 0;
    }
    return rest;
}

/// Such as `Speed (m/s) (min)`: the unit goes, and the bound stays.
std::string without_first_brackets(std::string_view text) {
    const std::size_t close = text.find_first_of(")]");
    return close == std::string_view::npos ? std::string{text}
                                           : without_brackets(text.substr(0, close + 1)).append(text.substr(close + 1));
}

/// Such as `Speed (min) (m/s)`.
std::string without_last_brackets(std::string_view text) {
    return std::string{text.substr(0, text.find_last_of("(["))};
}

} // namespace

std::string plain_name(std::string_view name) {
    std::string plain = to_lower(name);
    for (std::size_t at = plain.find("\u00a0"); at != std::string::npos; at = plain.find("\u00a0")) plain.erase(at, 2);
    std::erase_if(plain, [](unsigned char letter) {
        return letter < 0x80 && (letter < 'a' || letter > 'z') && (letter < '0' || letter > '9');
    });
    return plain;
}

Heading read_heading(std::string_view text, std::span<const std::string> stats) {
    for (const std::string& reading :
         {std::string{text}, without_first_brackets(text), without_last_brackets(text), without_brackets(text)}) {
        Heading heading = match(plain_name(reading), stats);
        heading.is_percent = text.find('%') != std::string_view::npos;
        if (heading.part != Part::unknown) return heading;
    }
    return {};
}

} // namespace troupe::spawn
