// What the readers of text formats share.
#pragma once

#include <troupe/core/result.h>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::exchange {

/// Without the empty ones at the end. The first is line 1.
std::vector<std::string_view> lines_of(std::string_view text);
/// What stands between white space.
std::vector<std::string_view> words_of(std::string_view line);
/// A whole number within limits that a double holds exactly.
std::optional<std::int64_t> parse_whole(std::string_view word, std::int64_t least, std::int64_t most);
/// A number of metres that is not beyond `farthest`.
std::optional<double> parse_coordinate(std::string_view word);
/// In quotes for a message, and shortened if it is long.
std::string in_quotes(std::string_view text);

/// A file's errors, up to a number that a person would read.
class Mistakes {
public:
    explicit Mistakes(std::string_view file) : file_(file) {}

    void add(int line, std::string cause);
    bool any() const { return report_.failed(); }
    bool too_many() const { return report_.diagnostics().size() > most; }
    Error error() const { return report_.finish().error(); }

private:
    static constexpr std::size_t most = 50;

    std::string_view file_;
    Report report_;
};

} // namespace troupe::exchange
