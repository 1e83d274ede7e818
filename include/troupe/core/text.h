// What every reader of text needs: encodings, line numbers, numbers and suggestions.
#pragma once

#include <troupe/core/bytes.h>
#include <troupe/core/math.h>
#include <troupe/core/result.h>

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace troupe {

/// Text as editors save it (UTF-8 or UTF-16, with or without a BOM, or Windows-1252; any line ending) as valid UTF-8
/// with `\n` endings and no BOM. Binary data is refused.
Result<std::string> decode_text(ByteView bytes);

/// Finds the line of an offset in a text.
class LineIndex {
public:
    explicit LineIndex(std::string_view text);
    /// From 1.
    int line_of(std::size_t offset) const;

private:
    std::vector<std::size_t> starts_;
};

/// Without white space, no-break spaces included, at either end.
std::string_view trim(std::string_view text);
/// ASCII letters only are changed.
std::string to_lower(std::string_view text);

/// A finite number that fills the trimmed text, such as `-1`, `+.5` or `2e3`, whatever the locale.
std::optional<double> parse_number(std::string_view text);
/// Three numbers apart by commas, semicolons or spaces, in optional brackets.
std::optional<Vec3> parse_point(std::string_view text);

/// At most six significant digits, for messages. Vectors are `(x, y, z)`.
std::string to_text(double number);
std::string to_text(Vec2 vector);
std::string to_text(Vec3 vector);

/// The end of a message about an unknown name: `; did you mean 'X'?` for the closest known one, or nothing if none
/// is close.
std::string did_you_mean(std::string_view name, std::span<const std::string_view> known);

} // namespace troupe
