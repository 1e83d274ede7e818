#include "text_lines.h"

#include "loose_mesh.h"

#include <troupe/core/text.h>

namespace troupe::exchange {

std::vector<std::string_view> lines_of(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        const std::size_t end = std::min(text.find('\n'), text.size());
        lines.push_back(trim(text.substr(0, end)));
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    while (!lines.empty() && lines.back().empty()) lines.pop_back();
    return lines;
}

std::vector<std::string_view> words_of(std::string_view line) {
    constexpr std::string_view no_break_space = "\u00a0";
    std::vector<std::string_view> words;
    for (line = trim(line); !line.empty(); line = trim(line.substr(words.back().size()))) {
        std::size_t end = 1;
        while (end < line.size() && line[end] != ' ' && line[end] != '\t' &&
               !line.substr(end).starts_with(no_break_space)) {
            ++end;
        }
        words.push_back(line.substr(0, end));
    }
    return words;
}

std::optional<std::int64_t> parse_whole(std::string_view word, std::int64_t least, std::int64_t most) {
    const auto number = parse_number(word);
    if (!number || *number != std::floor(*number)) return std::nullopt;
    if (*number < static_cast<double>(least) || *number > static_cast<double>(most)) return std::nullopt;
    return static_cast<std::int64_t>(*number);
}

std::optional<double> parse_coordinate(std::string_view word) {
    const auto number = parse_number(word);
    return number && std::abs(*number) <= farthest ? number : std::nullopt;
}

std::string in_quotes(std::string_view text) {
    std::size_t end = 40;
    if (text.size() <= end) return "'" + std::string{text} + "'";
    while (end > 0 && (static_cast<unsigned char>(text[end]) & 0xc0U) == 0x80) --end; // Not within a character.
    return "'" + std::string{text.substr(0, end)} + "...'";
}

void Mistakes::add(int line, std::string cause) {
    if (too_many()) return;
    const bool is_last = report_.diagnostics().size() == most;
    report_.error(file_, line, is_last ? "too many errors: the rest of the file is not checked" : std::move(cause));
}

} // namespace troupe::exchange
