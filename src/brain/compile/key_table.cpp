// Key scopes and type inference. Each use narrows the set of types that a key can have; a declared key's is fixed.
#include "key_table.h"

#include "cells.h"

#include <troupe/core/text.h>

#include <fmt/core.h>

namespace troupe::brain::detail {
namespace {

constexpr std::uint32_t no_key = Binding::no_key;

bool passes_up(const Scope& scope, std::string_view name) { return scope.autoremap && !name.starts_with('_'); }

/// The scope in which the search for a name begins. Takes the `@` off a name of the main tree's.
template <class AnyScope>
AnyScope* first_owner(AnyScope* scope, std::string_view& name) {
    if (!name.starts_with('@')) return scope;
    name.remove_prefix(1);
    while (scope->parent != nullptr) scope = scope->parent;
    return scope;
}

const Scope* next_owner(const Scope& scope, std::string_view name) {
    return !scope.tree->blackboard && passes_up(scope, name) ? scope.parent : nullptr;
}

/// Integers and numbers convert when they are copied.
TypeSet widened(TypeSet types) { return (types & numeric).empty() ? types : types | numeric; }

/// Any literal could be a name, so that is the last choice.
TypeSet likeliest(TypeSet types) {
    for (const TypeSet choice : {numeric, TypeSet{Type::boolean}, types_of<Place>()}) {
        if (!(types & choice).empty()) return types & choice;
    }
    return types;
}

} // namespace

bool Scope::has_mentioned(const std::string& name) const {
    const auto field = mentioned.lower_bound(name + ".");
    return mentioned.contains(name) || (field != mentioned.end() && field->starts_with(name + "."));
}

bool Scope::sees(std::string_view name) const {
    for (const Scope* owner = first_owner(this, name); owner != nullptr; owner = next_owner(*owner, name)) {
        if (owner->keys.contains(name)) return true;
    }
    return false;
}

std::vector<std::string> Scope::fields_of(std::string_view name) const {
    std::vector<std::string> fields;
    const Scope* owner = first_owner(this, name);
    const std::string start = std::string{name} + ".";
    for (; owner != nullptr && fields.empty(); owner = next_owner(*owner, name)) {
        for (auto key = owner->keys.lower_bound(start); key != owner->keys.end() && key->first.starts_with(start);
             ++key)
            fields.push_back(key->first.substr(name.size()));
    }
    return fields;
}

std::string Scope::suggest(std::string_view name) const {
    if (mentioned.size() > max_suggested) return {};
    return did_you_mean(name, std::vector<std::string_view>{mentioned.begin(), mentioned.end()});
}

std::uint32_t KeyTable::add(Scope& scope, std::string_view name, Where where) {
    const auto key = static_cast<std::uint32_t>(drafts_.size());
    drafts_.push_back({.name = scope.prefix + std::string{name},
                       .first_use = where,
                       .is_local = scope.parent != nullptr,
                       .leader = key});
    scope.keys.insert_or_assign(std::string{name}, key);
    return key;
}

void KeyTable::declare(Scope& scope, Where where) {
    if (!scope.tree->blackboard) return;
    for (const Declaration& declared : *scope.tree->blackboard) {
        const Where declared_at{scope.tree->file, declared.line};
        scope.mentioned.insert(declared.name);
        choices_.insert(declared.choices.begin(), declared.choices.end());
        if (!scope.keys.contains(declared.name)) {
            scope.keys.emplace(declared.name, passes_up(scope, declared.name)
                                                  ? resolve(*scope.parent, declared.name, where)
                                                  : add(scope, declared.name, declared_at));
        }
        const std::uint32_t key = scope.keys.at(declared.name);
        if (key == no_key) continue;
        require(key, declared.types.has(Type::number) ? widened(declared.types) : declared.types, where,
                fmt::format("the key '{}' of '{}'", declared.name, scope.tree->id));
        Draft& draft = drafts_[key];
        if (declared.initial && !draft.initial && !draft.is_declared) {
            draft.initial = declared.initial;
            require_literal(key, *declared.initial, declared_at);
        }
        // The type of a caller's key is for the caller to fix.
        if (draft.name != scope.prefix + declared.name) continue;
        draft.is_declared = true;
        draft.types = declared.types;
        draft.choices = declared.choices;
        if (draft.initial) require_choice(key, *draft.initial, where);
        draft.typed_at = declared_at;
    }
}

std::uint32_t KeyTable::resolve(Scope& scope, std::string_view name, Where where) {
    Scope* owner = first_owner(&scope, name);
    if (!scope.sees(name) && !owner->fields_of(name).empty()) {
        problems_.error(where, fmt::format("'{0}' is a record; name one of its fields, such as '{0}{1}'", name,
                                           owner->fields_of(name).front()));
        return no_key;
    }
    if (const std::string fault = key_name_fault(name); !fault.empty()) {
        problems_.error(where, fault);
        return no_key;
    }
    for (;; owner = owner->parent) {
        if (const auto found = owner->keys.find(name); found != owner->keys.end()) {
            if (!owner->tree->blackboard) owner->mentioned.emplace(name);
            return found->second;
        }
        if (owner->tree->blackboard) return refuse_undeclared(*owner, name, where);
        if (!passes_up(*owner, name)) break;
    }
    owner->mentioned.emplace(name);
    return add(*owner, name, where);
}

std::uint32_t KeyTable::resolve_shared(Scope& scope, std::string_view name, Where where) {
    Scope* main = &scope;
    while (main->parent != nullptr) main = main->parent;
    const auto found = main->keys.find(name);
    return found != main->keys.end() ? found->second : add(*main, name, where);
}

std::uint32_t KeyTable::add_private(const Scope& scope, std::string_view owner, std::string_view name, Where where) {
    const int use = ++private_uses_[fmt::format("{}{}/{}", scope.prefix, owner, name)];
    Scope own{.prefix = fmt::format("{}{}{}/", scope.prefix, owner, use > 1 ? fmt::format("#{}", use) : "")};
    return add(own, name, where);
}

void KeyTable::require_choice(std::uint32_t key, std::string_view text, Where where) {
    if (key == no_key || drafts_[key].choices.empty() || std::ranges::count(drafts_[key].choices, text) > 0) return;
    problems_.error(where, fmt::format("the key '{}' is {}", drafts_[key].name, not_among(text, drafts_[key].choices)));
}

std::uint32_t KeyTable::refuse_undeclared(const Scope& scope, std::string_view name, Where where) {
    if (problems_.stopped()) return no_key;
    problems_.error(where, fmt::format("the key '{}' is not in the <Blackboard> of '{}'{}", name, scope.tree->id,
                                       scope.suggest(name)));
    return no_key;
}

void KeyTable::bind_literal(Scope& scope, const std::string& name, const std::string& literal, Where where) {
    const std::uint32_t key = add(scope, name, where);
    drafts_[key].initial = literal;
    require_literal(key, literal, where);
}

KeyTable::Draft& KeyTable::leader(std::uint32_t key) {
    while (drafts_[key].leader != key) {
        drafts_[key].leader = drafts_[drafts_[key].leader].leader;
        key = drafts_[key].leader;
    }
    return drafts_[key];
}

bool KeyTable::narrow(std::uint32_t key, TypeSet types, Where where) {
    Draft& draft = leader(key);
    const TypeSet common = draft.types & types;
    if (common.empty()) return false;
    if (!draft.is_declared && common != draft.types) {
        draft.types = common;
        draft.typed_at = where;
    }
    return true;
}

/// The start of a message about a wrong type.
std::string KeyTable::explain(std::uint32_t key, Where where) {
    const Draft& draft = leader(key);
    const Where origin = draft.typed_at;
    return fmt::format("the key '{}' is {} ({} {}{})", drafts_[key].name,
                       with_article(draft.has_literal && !draft.is_declared ? likeliest(draft.types) : draft.types),
                       draft.is_declared ? "declared at" : "from its use at",
                       origin.file == where.file ? "line " : std::string{origin.file} + ":", origin.line);
}

void KeyTable::require(std::uint32_t key, TypeSet types, Where where, std::string_view user) {
    if (key == no_key || narrow(key, types, where)) return;
    problems_.error(where, fmt::format("{}, but {} needs {}", explain(key, where), user, with_article(types)));
}

void KeyTable::require_literal(std::uint32_t key, const std::string& literal, Where where) {
    if (key == no_key) return;
    if (narrow(key, literal_types(literal), where)) {
        leader(key).has_literal = true;
        require_choice(key, literal, where);
    } else {
        problems_.error(where, fmt::format("{}, but '{}' is not", explain(key, where), excerpt(literal)));
    }
}

void KeyTable::require_alike(std::uint32_t a, std::uint32_t b, Where where) {
    if (a == no_key || b == no_key) return;
    Draft& first = leader(a);
    Draft& second = leader(b);
    const bool are_inferred = !first.is_declared && !second.is_declared;
    if (are_inferred && narrow(a, second.types, second.typed_at)) {
        first.has_literal = first.has_literal || second.has_literal;
        second.leader = first.leader;
    } else if (!narrow(a, widened(second.types), where) || !narrow(b, widened(first.types), where)) {
        problems_.error(where, fmt::format("{}, but {}", explain(a, where), explain(b, where)));
    }
}

void KeyTable::note_write(std::uint32_t key) {
    if (key != no_key) drafts_[key].is_written = true;
}

void KeyTable::warn_of_unwritten() {
    std::vector<std::string_view> written;
    for (const Draft& draft : drafts_) {
        if (draft.is_written && !draft.is_local) written.emplace_back(draft.name);
    }
    if (drafts_.size() > max_suggested) written.clear();
    for (const Draft& draft : drafts_) {
        if (draft.is_written || draft.initial || draft.is_declared || !problems_.wants_warnings()) continue;
        if (draft.is_local) {
            const std::string name = draft.name.substr(draft.name.rfind('/') + 1);
            problems_.warning(draft.first_use,
                              fmt::format("nothing writes the key '{0}', which is this subtree's own; to share it, "
                                          "give the SubTree {0}=\"{{{0}}}\" or _autoremap=\"true\"",
                                          name));
        } else if (const std::string hint = did_you_mean(draft.name, written); !hint.empty()) {
            // The host may write it, so only a near miss is suspicious.
            problems_.warning(draft.first_use, fmt::format("no node writes the key '{}'{}", draft.name, hint));
        }
    }
}

void KeyTable::finish(Program& program) {
    for (std::uint32_t key = 0; key < drafts_.size(); ++key) {
        const Draft& draft = drafts_[key];
        const Draft& set = leader(key);
        const TypeSet types = set.has_literal && !set.is_declared ? likeliest(set.types) : set.types;
        const std::optional<Cell> initial = draft.initial ? parse_literal(*draft.initial, types) : std::nullopt;
        program.keys.push_back({.name = draft.name,
                                .types = types,
                                .initial = to_value(initial.value_or(Cell{})),
                                .choices = draft.choices});
        program.key_by_name.emplace(draft.name, key);
    }
}

} // namespace troupe::brain::detail
