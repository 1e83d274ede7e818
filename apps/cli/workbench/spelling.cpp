#include "workbench/spelling.h"

#include <troupe/core/text.h>

#include <algorithm>
#include <deque>
#include <map>

namespace troupe::cli {
namespace {

enum class Encoding : std::uint8_t { utf8, windows_1252, utf16_little, utf16_big };

std::string decoded(std::string_view raw) {
    const Result<std::string> text = decode_text(as_bytes(raw));
    return text ? *text : "";
}

/// Takes the first letter off valid UTF-8.
std::string_view take_letter(std::string_view& text) {
    std::size_t length = 1;
    while (length < text.size() && (text[length] & 0xc0) == 0x80) ++length;
    const std::string_view letter = text.substr(0, length);
    text.remove_prefix(length);
    return letter;
}

char32_t code_of(std::string_view letter) {
    char32_t code = static_cast<unsigned char>(letter[0]) & (letter.size() == 1 ? 0x7fU : 0x7fU >> letter.size());
    for (const char byte : letter.substr(1)) code = code << 6U | (static_cast<unsigned char>(byte) & 0x3fU);
    return code;
}

/// A letter that it lacks stays UTF-8, which decode_text() reads among the others.
std::string in_windows_1252(std::string_view letter) {
    for (unsigned byte = 0x80; byte < 0x100 && letter.size() > 1; ++byte) {
        std::string one(1, static_cast<char>(byte));
        if (decoded(one) == letter) return one;
    }
    return std::string{letter};
}

std::string in_utf16(char32_t code, bool is_big) {
    const auto unit = [&](char32_t bits) {
        const auto high = static_cast<char>(bits >> 8U);
        const auto low = static_cast<char>(bits);
        return is_big ? std::string{high, low} : std::string{low, high};
    };
    if (code < 0x10000) return unit(code);
    return unit(0xd800 + ((code - 0x10000) >> 10U)) + unit(0xdc00 + (code & 0x3ffU));
}

std::string encoded(std::string_view text, Encoding encoding) {
    if (encoding == Encoding::utf8) return std::string{text};
    std::string raw;
    while (!text.empty()) {
        const std::string_view letter = take_letter(text);
        raw += encoding == Encoding::windows_1252 ? in_windows_1252(letter)
                                                  : in_utf16(code_of(letter), encoding == Encoding::utf16_big);
    }
    return raw;
}

Encoding encoding_of(std::string_view raw, std::string_view text) {
    const bool is_wide = raw.size() >= 4 && raw.size() % 2 == 0;
    if (raw.starts_with("\xff\xfe") || (is_wide && raw[0] != 0 && raw[1] == 0)) return Encoding::utf16_little;
    if (raw.starts_with("\xfe\xff") || (is_wide && raw[0] == 0)) return Encoding::utf16_big;
    const auto is_high = [](char byte) { return (byte & 0x80) != 0; };
    return std::ranges::count_if(text, is_high) > std::ranges::count_if(raw, is_high) ? Encoding::windows_1252
                                                                                      : Encoding::utf8;
}

struct Line {
    std::string_view body;
    std::string_view ending;
};

/// The last has no ending, and may be empty.
std::vector<Line> lines_of(std::string_view raw, Encoding encoding) {
    const std::array endings{encoded("\r\n", encoding), encoded("\n", encoding), encoded("\r", encoding)};
    std::vector<Line> lines;
    for (std::size_t at = 0; at < raw.size();) {
        const auto* const ending =
            std::ranges::find_if(endings, [&](const std::string& one) { return raw.substr(at).starts_with(one); });
        if (ending == endings.end()) {
            at += endings.back().size();
            continue;
        }
        lines.push_back({raw.substr(0, at), raw.substr(at, ending->size())});
        raw.remove_prefix(std::exchange(at, 0) + ending->size());
    }
    lines.push_back({raw, {}});
    return lines;
}

} // namespace

std::string spelt_like(ByteView original, std::string_view text) {
    std::string_view raw = as_text(original);
    const std::string before = decoded(raw);
    if (before == text) return std::string{raw};
    const Encoding encoding = encoding_of(raw, before);
    std::string result = encoded("\xef\xbb\xbf", encoding);
    if (!raw.starts_with(result)) result.clear();
    raw.remove_prefix(result.size());

    const std::vector<Line> raw_lines = lines_of(raw, encoding);
    const std::vector<Line> old_lines = lines_of(before, Encoding::utf8);
    std::map<std::string_view, std::deque<Line>> spellings;
    for (std::size_t i = 0; i + 1 < std::min(raw_lines.size(), old_lines.size()); ++i)
        spellings[old_lines[i].body].push_back(raw_lines[i]);
    const std::string usual = raw_lines.size() > 1 ? std::string{raw_lines.front().ending} : encoded("\n", encoding);
    for (const Line& line : lines_of(text, Encoding::utf8)) {
        std::deque<Line>& known = spellings[line.body];
        if (known.empty() || line.ending.empty()) {
            result.append(encoded(line.body, encoding)).append(line.ending.empty() ? "" : usual);
            continue;
        }
        result.append(known.front().body).append(known.front().ending);
        known.pop_front();
    }
    // A lone carriage return and a line feed can fuse, and a mixture of encodings can be misread.
    return decoded(result) == text ? result : std::string{text};
}

} // namespace troupe::cli
