#include "io/console.h"

#include <troupe/core/text.h>

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <cstdio>
#include <system_error>

namespace troupe::cli {

Result<void> print(std::string_view text) {
    if (text.empty()) return {};
    if (std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0) return {};
    return Error{"cannot write to standard output: " + to_lower(std::generic_category().message(errno))};
}

void print_aside(std::string_view text) { static_cast<void>(std::fwrite(text.data(), 1, text.size(), stderr)); }

void print_diagnostics(std::span<const Diagnostic> diagnostics) {
    for (const Diagnostic& diagnostic : diagnostics) print_aside(diagnostic.text() + '\n');
}

std::string counted(std::size_t count, std::string_view noun, std::string_view plural) {
    std::string digits = std::to_string(count);
    for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
    if (count == 1) return fmt::format("1 {}", noun);
    return plural.empty() ? fmt::format("{} {}s", digits, noun) : fmt::format("{} {}", digits, plural);
}

std::string byte_size(std::size_t bytes) {
    if (bytes < 1000) return counted(bytes, "byte");
    const double kilobytes = static_cast<double>(bytes) / 1000;
    return kilobytes < 1000 ? fmt::format("{:.1f} kB", kilobytes) : fmt::format("{:.1f} MB", kilobytes / 1000);
}

std::string shell_word(std::string_view path) {
    const auto is_plain = [](unsigned char letter) {
        return std::isalnum(letter) != 0 || letter >= 0x80 || letter == '/' || letter == '.' || letter == '_' ||
               letter == '-';
    };
    if (std::ranges::all_of(path, is_plain)) return std::string{path};
    std::string word = "'";
    for (const char letter : path) word += letter == '\'' ? std::string{"'\\''"} : std::string{letter};
    return word + "'";
}

std::string_view file_name(std::string_view path) { return path.substr(path.find_last_of("/\\") + 1); }

std::string printable(std::string_view text) {
    // The space keeps the first bytes from being taken for a byte order mark.
    std::string line = fmt::format(" {}", text);
    std::ranges::replace_if(line, [](unsigned char letter) { return letter < ' ' || letter == 0x7f; }, ' ');
    const auto decoded = decode_text(as_bytes(line));
    return decoded ? decoded->substr(1) : "?";
}

} // namespace troupe::cli
