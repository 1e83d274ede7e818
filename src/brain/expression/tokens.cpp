#include "tokens.h"

#include "cells.h"

#include <troupe/core/text.h>

#include <algorithm>
#include <charconv>

namespace troupe::brain::detail {
namespace {

using Kind = Token::Kind;

constexpr std::array<std::string_view, 12> long_signs{
    ":=", "+=", "-=", "*=", "/=", "==", "!=", "<=", ">=", "&&", "||", ".."};
constexpr std::string_view short_signs = "+-*/%&|^~!<>=?:;,().";
constexpr std::array<std::pair<std::string_view, std::string_view>, 3> sign_words{
    {{"and", "&&"}, {"or", "||"}, {"not", "!"}}};

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
bool is_letter(char letter) {
    const auto byte = static_cast<unsigned char>(letter);
    return letter == '_' || byte >= 0x80 || ((byte | 0x20U) >= 'a' && (byte | 0x20U) <= 'z');
}

char at(std::string_view text, std::size_t index) { return index < text.size() ? text[index] : '\0'; }

/// A dot belongs to a word that goes on after it, as in `last.where`.
std::size_t word_length(std::string_view text) {
    std::size_t end = 1;
    while (is_letter(at(text, end)) || is_digit(at(text, end)) ||
           (at(text, end) == '.' && is_letter(at(text, end + 1))))
        ++end;
    return end;
}

std::size_t number_length(std::string_view text) {
    const bool is_hex = text.starts_with("0x") || text.starts_with("0X");
    std::size_t end = 1;
    for (;; ++end) {
        const char letter = at(text, end);
        const bool is_exponent_sign = (letter == '-' || letter == '+') && !is_hex && (text[end - 1] | 0x20) == 'e';
        const bool is_point = letter == '.' && at(text, end + 1) != '.';
        if (!is_digit(letter) && !is_letter(letter) && !is_point && !is_exponent_sign) return end;
    }
}

std::optional<Cell> number_in(std::string_view text) {
    if (text.size() <= 2 || (text[1] | 0x20) != 'x' || text[0] != '0') return parse_literal(std::string{text}, numeric);
    std::int64_t value = 0;
    const auto [stop, error] = std::from_chars(text.data() + 2, text.data() + text.size(), value, 16);
    return error == std::errc{} && stop == text.data() + text.size() ? std::optional{to_cell(value)} : std::nullopt;
}

/// Takes the token at the start of `rest`.
Result<Token> take_token(std::string_view& rest, int line) {
    const auto take = [&](Kind kind, std::size_t length) {
        const Token token{.kind = kind, .text = rest.substr(0, length), .line = line};
        rest.remove_prefix(length);
        return token;
    };
    const char first = rest.front();
    if (first == '\'' || first == '"') {
        const std::size_t close = rest.find(first, 1);
        if (close == std::string_view::npos) return Error{{}, line, "the text " + excerpt(rest) + " is never closed"};
        Token token = take(Kind::text, close + 1);
        token.text = token.text.substr(1, close - 1);
        return token;
    }
    if (is_digit(first) || (first == '.' && is_digit(at(rest, 1)))) {
        Token token = take(Kind::number, number_length(rest));
        const std::optional<Cell> number = number_in(token.text);
        if (!number) return Error{{}, line, "'" + excerpt(token.text) + "' is not a number"};
        token.number = *number;
        return token;
    }
    if (is_letter(first) || (first == '@' && is_letter(at(rest, 1)))) {
        const Token token = take(Kind::word, word_length(rest));
        for (const auto& [word, sign] : sign_words) {
            if (token.text == word) return Token{.kind = Kind::sign, .text = sign, .line = line};
        }
        return token;
    }
    if (std::ranges::count(long_signs, rest.substr(0, 2)) > 0) return take(Kind::sign, 2);
    if (short_signs.find(first) != std::string_view::npos) return take(Kind::sign, 1);
    if (first == '{') return Error{{}, line, "a key in an expression has no braces"};
    return Error{{}, line, std::string{"'"} + first + "' means nothing in an expression"};
}

} // namespace

Result<std::vector<Token>> read_tokens(std::string_view code, int line) {
    std::vector<Token> tokens;
    while (!code.empty()) {
        if (code.front() == ' ' || code.front() == '\t' || code.front() == '\n' || code.front() == '\r') {
            line += code.front() == '\n' ? 1 : 0;
            code.remove_prefix(1);
            continue;
        }
        const Result<Token> token = take_token(code, line);
        if (!token) return token.error();
        tokens.push_back(*token);
    }
    tokens.push_back({.line = line});
    return tokens;
}

} // namespace troupe::brain::detail
