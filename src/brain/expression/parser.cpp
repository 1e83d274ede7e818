// Precedence climbing, with BehaviorTree.CPP's operators.
#include "parser.h"

#include "builder.h"
#include "cells.h"
#include "tokens.h"

#include <fmt/core.h>

#include <algorithm>

namespace troupe::brain::detail {
namespace {

using Kind = Token::Kind;

/// From the loosest to the tightest.
constexpr std::array<std::string_view, 8> levels{" || ",  " && ",   " == != < <= > >= ", " | ^ ", " & ", " .. ",
                                                 " + - ", " * / % "};
constexpr std::size_t comparisons = 2;

class Parser {
public:
    Parser(std::span<const Token> tokens, TermBuilder& build) : next_(tokens.data()), build_(build) {}

    std::vector<std::uint32_t> statements() {
        std::vector<std::uint32_t> all;
        while (!build_.failed() && next_->kind != Kind::end) {
            if (accept(";")) continue;
            all.push_back(build_.value(expression()).term);
            if (next_->kind != Kind::end) expect(";");
        }
        if (all.empty()) unexpected("a value");
        return all;
    }

private:
    const Token& take() {
        build_.move_to(next_->line);
        return next_->kind == Kind::end ? *next_ : *next_++;
    }
    bool is_among(std::string_view signs) const {
        return !build_.failed() && next_->kind == Kind::sign &&
               signs.find(fmt::format(" {} ", next_->text)) != std::string_view::npos;
    }
    bool accept(std::string_view sign) {
        if (build_.failed() || next_->kind != Kind::sign || next_->text != sign) return false;
        take();
        return true;
    }
    Operand unexpected(std::string_view wanted) {
        const Token& found = take();
        if (found.kind == Kind::end)
            return build_.mistake(fmt::format("the expression ends where {} should be", wanted));
        return build_.mistake(fmt::format("the expression has '{}' where {} should be", excerpt(found.text), wanted));
    }
    void expect(std::string_view sign) {
        if (!accept(sign)) unexpected(sign == ";" ? "an operator or ';'" : fmt::format("'{}'", sign));
    }

    /// Guards the stack: every recursion passes through here.
    Operand nested(FunctionRef<Operand()> parse) {
        if (depth_ >= max_expression_depth)
            return build_.mistake(
                fmt::format("the expression is nested deeper than {} operations", max_expression_depth));
        ++depth_;
        Operand operand = parse();
        --depth_;
        return operand;
    }

    Operand expression() {
        return nested([&] {
            Operand left = binary(0);
            if (accept("?")) {
                const Operand yes = expression();
                expect(":");
                return build_.choice(left, yes, expression());
            }
            if (!is_among(" := = += -= *= /= ")) return left;
            const std::string_view sign = take().text;
            const Operand value = expression();
            const bool is_plain = sign == ":=" || sign == "=";
            return build_.assignment(left, is_plain ? value : build_.binary(sign.substr(0, 1), left, value));
        });
    }

    Operand binary(std::size_t level) {
        if (level == levels.size()) return prefixed();
        Operand all = binary(level + 1);
        std::optional<Operand> middle; // `a < b < c` means `a < b && b < c`.
        while (is_among(levels[level])) {
            const std::string_view sign = take().text;
            const Operand right = binary(level + 1);
            all = middle ? build_.binary("&&", all, build_.binary(sign, *middle, right))
                         : build_.binary(sign, all, right);
            if (level == comparisons) middle = right;
        }
        return all;
    }

    Operand prefixed() {
        if (is_among(" ! - + ~ ")) {
            const std::string_view sign = take().text;
            return build_.unary(sign, nested([&] { return prefixed(); }));
        }
        Operand operand = primary();
        while (accept(".")) operand = build_.component(take().text, operand);
        return operand;
    }

    Operand primary() {
        if (accept("(")) {
            Operand inner = expression();
            expect(")");
            return inner;
        }
        if (build_.failed() || next_->kind == Kind::sign || next_->kind == Kind::end) return unexpected("a value");
        const Token& token = take();
        if (token.kind == Kind::number) return build_.literal(token.number);
        if (token.kind == Kind::text) return build_.text(token.text);
        if (!accept("(")) return build_.word(token.text);
        std::vector<Operand> arguments;
        if (!accept(")")) {
            do arguments.push_back(expression());
            while (accept(","));
            expect(")");
        }
        return build_.call(token.text, arguments);
    }

    const Token* next_;
    TermBuilder& build_;
    std::size_t depth_ = 0;
};

} // namespace

Parsed parse_expression(const Attribute& code, Program& program, KeyTable& keys, Scope& scope, Problems& problems) {
    const Result<std::vector<Token>> tokens = read_tokens(code.value, code.line);
    if (!tokens) {
        problems.error({scope.tree->file, tokens.error().diagnostics().front().line}, tokens.error().cause());
        return {};
    }
    Script script{.file = program.keep(scope.tree->file), .line = code.line};
    TermBuilder builder{program, keys, scope, problems, script};
    script.statements = Parser{*tokens, builder}.statements();
    program.code.scripts.push_back(std::move(script));

    Parsed parsed{.expression = {static_cast<std::uint32_t>(program.code.scripts.size() - 1)}};
    for (const Token& token : *tokens) parsed.spelling.append(token.kind == Kind::text ? "'" : " ").append(token.text);
    return parsed;
}

} // namespace troupe::brain::detail
