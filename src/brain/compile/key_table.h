// Resolves key names through subtrees, and infers each key's type from its uses.
#pragma once

#include "library.h"
#include "problems.h"
#include "program.h"

#include <set>

namespace troupe::brain::detail {

/// The keys that one use of a tree sees.
struct Scope {
    const TreeSource* tree = nullptr;
    Scope* parent = nullptr;
    bool autoremap = false;
    std::string prefix{}; ///< Of its own keys' names.
    std::map<std::string, std::uint32_t, std::less<>> keys{};
    std::set<std::string, std::less<>> mentioned{}; ///< The names that the tree itself declares or uses.

    /// This scope or the one around it that is a use of `source`; null if none is.
    const Scope* user_of(const TreeSource& source) const {
        return tree == &source ? this : parent != nullptr ? parent->user_of(source) : nullptr;
    }
    /// Whether the tree uses the key, or a field of the record, of this name.
    bool has_mentioned(const std::string& name) const;
    /// Whether a name already means a key.
    bool sees(std::string_view name) const;
    /// The ends of the names of a record's keys, such as ".where"; none if the name is no record's.
    std::vector<std::string> fields_of(std::string_view name) const;
    /// The end of a message about an unknown key.
    std::string suggest(std::string_view name) const;
};

/// Any function here takes Binding::no_key, the result of an error, and does nothing with it.
class KeyTable {
public:
    explicit KeyTable(Problems& problems) : problems_(problems) {}

    /// Adds the keys that a scope's tree declares. Those that are bound already must fit their declaration.
    void declare(Scope& scope, Where where);
    /// The key that a name means in a scope. It is made if the tree declares nothing.
    std::uint32_t resolve(Scope& scope, std::string_view name, Where where);
    /// A new key of a subtree's own, which starts as `literal`.
    void bind_literal(Scope& scope, const std::string& name, const std::string& literal, Where where);

    /// A key of the main tree, which is made even if that declares its keys.
    std::uint32_t resolve_shared(Scope& scope, std::string_view name, Where where);
    /// A new key that no name in a tree can reach, such as `Linger/until`.
    std::uint32_t add_private(const Scope& scope, std::string_view owner, std::string_view name, Where where);

    const std::string& name(std::uint32_t key) const { return drafts_[key].name; }
    /// What the key can still be.
    TypeSet types(std::uint32_t key) { return leader(key).types; }
    /// Whether some enum has this value.
    bool is_choice(std::string_view name) const { return choices_.contains(name); }
    /// If the key is an enum, the text must be one of its values.
    void require_choice(std::uint32_t key, std::string_view text, Where where);
    /// `user` needs the key to be one of `types`.
    void require(std::uint32_t key, TypeSet types, Where where, std::string_view user);
    /// The key is set to a literal, or compared with it.
    void require_literal(std::uint32_t key, const std::string& literal, Where where);
    /// One is copied to the other, or compared with it.
    void require_alike(std::uint32_t a, std::uint32_t b, Where where);
    void note_write(std::uint32_t key);

    /// Warns of keys that nothing can set.
    void warn_of_unwritten();
    /// Fixes the types, and fills the program's keys.
    void finish(Program& program);

private:
    struct Draft {
        std::string name{};
        Where first_use{};
        std::vector<std::string> choices{};
        std::optional<std::string> initial{};
        bool is_local = false;
        bool is_written = false;
        bool is_declared = false;
        std::uint32_t leader = 0; ///< Keys that must be alike form a set, and its leader holds the fields below.
        TypeSet types = TypeSet::any();
        Where typed_at{};
        bool has_literal = false;
    };

    std::uint32_t add(Scope& scope, std::string_view name, Where where);
    std::uint32_t refuse_undeclared(const Scope& scope, std::string_view name, Where where);
    Draft& leader(std::uint32_t key);
    bool narrow(std::uint32_t key, TypeSet types, Where where);
    std::string explain(std::uint32_t key, Where where);

    Problems& problems_;
    std::vector<Draft> drafts_;
    std::set<std::string, std::less<>> choices_;
    std::map<std::string, int> private_uses_;
};

} // namespace troupe::brain::detail
