// Makes terms, and checks their types on the way: each use of a key narrows what that key can hold.
#pragma once

#include "compile/key_table.h"

#include <span>

namespace troupe::brain::detail {

/// A part of an expression. The default stands for one with a mistake that has been reported, and fits anywhere.
struct Operand {
    std::uint32_t term = Term::none;
    TypeSet types = TypeSet::any();
    std::size_t depth = 0;
    std::string record{}; ///< If not empty, this names a whole record, and has no term.
};

class TermBuilder {
public:
    TermBuilder(Program& program, KeyTable& keys, Scope& scope, Problems& problems, Script& script)
        : program_(program), keys_(keys), scope_(scope), problems_(problems), script_(script) {}

    /// Where the next mistakes are.
    void move_to(int line) { where_ = {scope_.tree->file, line}; }
    /// Only an expression's first is reported.
    Operand mistake(std::string cause);
    bool failed() const { return failed_; }

    Operand literal(const Cell& value);
    Operand text(std::string_view text) { return literal(to_cell(program_.keep(text))); }
    /// A key, a part of one, or a value of an enum.
    Operand word(std::string_view spelling);
    Operand unary(std::string_view sign, const Operand& operand);
    Operand binary(std::string_view sign, const Operand& left, const Operand& right);
    Operand choice(const Operand& condition, const Operand& yes, const Operand& no);
    Operand call(std::string_view function, std::span<const Operand> arguments);
    Operand component(std::string_view axis, const Operand& of);
    Operand assignment(const Operand& target, const Operand& source);
    /// Refuses a whole record.
    Operand value(const Operand& operand);

private:
    Operand make(Op op, TypeSet types, std::span<const Operand> operands, std::uint32_t key = Term::none);
    Operand make(Op op, TypeSet types, std::initializer_list<Operand> operands, std::uint32_t key = Term::none) {
        return make(op, types, std::span{operands}, key);
    }
    /// Term::none unless it is just a key.
    std::uint32_t key_of(const Operand& operand) const;
    TypeSet types(const Operand& operand);
    void need(const Operand& operand, TypeSet wanted, std::string_view user);
    void need_alike(const Operand& a, const Operand& b, TypeSet allowed, std::string_view user);
    Operand write(Op op, const Operand& target, const Operand& source);
    /// Joins, with `op`, what `each` makes of the fields of a record, or of anything else whole.
    Operand over_fields(const Operand& whole, Op op, FunctionRef<Operand(const Operand&, const std::string&)> each);

    Program& program_;
    KeyTable& keys_;
    Scope& scope_;
    Problems& problems_;
    Script& script_;
    Where where_{};
    bool failed_ = false;
};

} // namespace troupe::brain::detail
