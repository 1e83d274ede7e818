#include "mentions.h"

#include <algorithm>

namespace troupe::script {
namespace {

struct Token {
    std::string_view text{}; ///< A word, a string with its quotes, `..`, or one sign.
    int line = 0;
};

bool is_word_letter(char letter) { return letter == '_' || std::isalnum(static_cast<unsigned char>(letter)) != 0; }

/// The length of `[[...]]` or `[==[...]==]` at the start of a text; 0 if there is none.
std::size_t long_bracket(std::string_view text) {
    const std::size_t second = text.find_first_not_of('=', 1);
    if (!text.starts_with('[') || second == std::string_view::npos || text[second] != '[') return 0;
    const std::string closer = "]" + std::string(second - 1, '=') + "]";
    const std::size_t end = text.find(closer, second);
    return end == std::string_view::npos ? text.size() : end + closer.size();
}

std::size_t token_length(std::string_view text) {
    if (text.starts_with("--")) {
        const std::size_t block = long_bracket(text.substr(2));
        return block > 0 ? block + 2 : std::min(text.find('\n'), text.size());
    }
    if (const std::size_t block = long_bracket(text); block > 0) return block;
    if (is_word_letter(text.front())) return std::ranges::find_if_not(text, is_word_letter) - text.begin();
    if (text.front() != '"' && text.front() != '\'') return text.starts_with("..") ? 2 : 1;
    std::size_t end = 1;
    while (end < text.size() && text[end] != text.front()) end += text[end] == '\\' ? 2 : 1;
    return std::min(end + 1, text.size());
}

std::vector<Token> read_tokens(std::string_view code) {
    std::vector<Token> tokens;
    for (int line = 0; !code.empty();) {
        const std::string_view text = code.substr(0, token_length(code));
        if (!text.starts_with("--") && std::isspace(static_cast<unsigned char>(text.front())) == 0)
            tokens.push_back({text, line});
        line += static_cast<int>(std::ranges::count(text, '\n'));
        code.remove_prefix(text.size());
    }
    tokens.resize(tokens.size() + 3); // So that looking ahead needs no test.
    return tokens;
}

bool is_string(std::string_view text) { return text.size() >= 2 && (text.front() == '"' || text.front() == '\''); }

} // namespace

std::vector<Mention> find_mentions(std::string_view code, std::string_view table) {
    const std::vector<Token> tokens = read_tokens(code);
    std::vector<Mention> mentions;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        if (tokens[at].text != table || (at > 0 && tokens[at - 1].text == ".")) continue;
        std::string path;
        const Token* next = &tokens[at + 1];
        while (!next[1].text.empty()) {
            const bool is_method = next->text == ":" && path.empty();
            if ((next->text == "." || is_method) && is_word_letter(next[1].text.front())) {
                path.append(".").append(next[1].text);
                next += 2;
            } else if (next->text == "[" && is_string(next[1].text) && next[2].text == "]") {
                path.append(".").append(next[1].text.substr(1, next[1].text.size() - 2));
                next += 3;
            } else {
                break;
            }
        }
        const bool is_component =
            path.size() > 2 && (path.ends_with(".x") || path.ends_with(".y") || path.ends_with(".z"));
        if (is_component) path.resize(path.size() - 2);
        const bool is_set = next->text == "=" && next[1].text != "=";
        const bool is_call = next->text == "(" || next->text == "{" || is_string(next->text);
        if (!path.empty()) mentions.push_back({path.substr(1), is_call, tokens[at].line, is_component && is_set});
    }
    return mentions;
}

std::string component_mistake(const std::string& path) {
    return "a vector is read as a copy, so setting a part of '" + path +
           "' would be lost; set all of it, with vec(x, y, z)";
}

} // namespace troupe::script
