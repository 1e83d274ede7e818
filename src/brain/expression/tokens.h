// The words and signs of an expression.
#pragma once

#include <troupe/brain/ports.h>
#include <troupe/core/result.h>

#include <string_view>
#include <vector>

namespace troupe::brain::detail {

struct Token {
    enum class Kind : std::uint8_t { sign, word, number, text, end };

    Kind kind = Kind::end;
    std::string_view text{}; ///< Without its quotes. `and`, `or` and `not` become their signs.
    int line = 0;
    Cell number{};
};

/// They point into `code`, whose first line is `line`, and the last is an `end`.
Result<std::vector<Token>> read_tokens(std::string_view code, int line);

} // namespace troupe::brain::detail
