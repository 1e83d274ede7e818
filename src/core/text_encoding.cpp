// Turns text as editors save it into UTF-8.
#include <troupe/core/text.h>

#include <algorithm>
#include <array>

namespace troupe {
namespace {

constexpr char32_t replacement = 0xfffd;

unsigned byte_at(std::string_view text, std::size_t at) { return static_cast<unsigned char>(text[at]); }

void append_utf8(std::string& text, char32_t code) {
    if (code < 0x80) {
        text.push_back(static_cast<char>(code));
        return;
    }
    const int extra = 1 + static_cast<int>(code >= 0x800) + static_cast<int>(code >= 0x10000);
    text.push_back(static_cast<char>((0xff80U >> extra) | (code >> (6 * extra))));
    for (int i = extra - 1; i >= 0; --i) text.push_back(static_cast<char>(0x80 | ((code >> (6 * i)) & 0x3f)));
}

// The length of the well-formed UTF-8 sequence of several bytes at the front of `text`, or 0.
std::size_t sequence_length(std::string_view text) {
    const unsigned lead = byte_at(text, 0);
    if (lead < 0xc2 || lead > 0xf4) return 0;
    const std::size_t length = 2 + static_cast<std::size_t>(lead >= 0xe0) + static_cast<std::size_t>(lead >= 0xf0);
    if (text.size() < length) return 0;
    char32_t code = lead & (0x7fU >> length);
    for (std::size_t i = 1; i < length; ++i) {
        if ((byte_at(text, i) & 0xc0) != 0x80) return 0;
        code = (code << 6) | (byte_at(text, i) & 0x3f);
    }
    constexpr std::array<char32_t, 3> smallest{0x80, 0x800, 0x10000};
    const bool is_surrogate = code >= 0xd800 && code < 0xe000;
    return code >= smallest[length - 2] && code <= 0x10ffff && !is_surrogate ? length : 0;
}

char32_t from_windows_1252(unsigned byte) {
    constexpr std::u32string_view from_0x80 = U"€\ufffd‚ƒ„…†‡ˆ‰Š‹Œ\ufffdŽ\ufffd\ufffd‘’“”•–—˜™š›œ\ufffdžŸ";
    static_assert(from_0x80.size() == 0x20);
    return byte < 0xa0 ? from_0x80[byte - 0x80] : byte;
}

// Bytes that are not UTF-8 are read as Windows-1252, so that files of either kind, or of both, come out right.
std::string from_bytes(std::string_view raw) {
    std::string text;
    text.reserve(raw.size());
    while (!raw.empty()) {
        const auto ascii = std::ranges::find_if(raw, [](char letter) { return (letter & 0x80) != 0; }) - raw.begin();
        const std::size_t good = ascii > 0 ? static_cast<std::size_t>(ascii) : sequence_length(raw);
        text.append(raw.substr(0, good));
        if (good == 0) append_utf8(text, from_windows_1252(byte_at(raw, 0)));
        raw.remove_prefix(std::max<std::size_t>(good, 1));
    }
    return text;
}

std::string from_utf16(std::string_view raw, bool big_endian) {
    const std::size_t high = big_endian ? 0 : 1;
    const auto unit_at = [&](std::size_t at) -> char32_t {
        return at + 1 < raw.size() ? byte_at(raw, at + high) << 8 | byte_at(raw, at + 1 - high) : replacement;
    };
    std::string text;
    for (std::size_t at = 0; at < raw.size(); at += 2) {
        char32_t code = unit_at(at);
        if ((code & 0xfc00) == 0xd800 && (unit_at(at + 2) & 0xfc00) == 0xdc00) {
            at += 2;
            code = 0x10000 + ((code & 0x3ff) << 10) + (unit_at(at) & 0x3ff);
        } else if ((code & 0xf800) == 0xd800) {
            code = replacement;
        }
        append_utf8(text, code);
    }
    return text;
}

std::string to_utf8(std::string_view raw) {
    if (raw.starts_with("\xff\xfe")) return from_utf16(raw, false);
    if (raw.starts_with("\xfe\xff")) return from_utf16(raw, true);
    // UTF-16 without a BOM shows as every other byte being zero.
    const bool is_paired = raw.size() >= 4 && raw.size() % 2 == 0;
    if (is_paired && raw[0] != 0 && raw[1] == 0 && raw[2] != 0 && raw[3] == 0) return from_utf16(raw, false);
    if (is_paired && raw[0] == 0 && raw[1] != 0 && raw[2] == 0 && raw[3] != 0) return from_utf16(raw, true);
    return from_bytes(raw);
}

void unify_line_endings(std::string& text) {
    std::size_t kept = std::min(text.find('\r'), text.size());
    for (std::size_t at = kept; at < text.size(); ++at) {
        if (text[at] == '\r' && text[at + 1] == '\n') continue;
        text[kept++] = text[at] == '\r' ? '\n' : text[at];
    }
    text.resize(kept);
}

} // namespace

Result<std::string> decode_text(ByteView bytes) {
    constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
    std::string text = to_utf8(as_text(bytes));
    if (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
    unify_line_endings(text);
    // Some tools pad a file with zeros, and old ones end it with Ctrl-Z.
    text.erase(text.find_last_not_of(std::string_view{"\0\x1a", 2}) + 1);
    if (text.find('\0') != std::string::npos) return Error{"this is binary data, not text"};
    return text;
}

} // namespace troupe
