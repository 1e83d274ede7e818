// The directed graph of named links between any two entities: a home, an owner, a threat and its size.
#pragma once

#include <troupe/core/fields.h>
#include <troupe/core/function_ref.h>
#include <troupe/core/ids.h>
#include <troupe/society/symbol.h>

#include <map>
#include <memory_resource>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace troupe {
class Describer;
class Entities;
class Reader;
class Writer;
} // namespace troupe

namespace troupe::society {

// The relations to which the library itself gives a meaning.
inline constexpr std::string_view inside = "inside";         ///< From a smart object to the area that holds it.
inline constexpr std::string_view together = "together";     ///< Between agents who share a level of detail.
inline constexpr std::string_view rides = "rides";           ///< To the walker who carries an agent.
inline constexpr std::string_view guards = "guards";         ///< To the community for which an agent takes reports.
inline constexpr std::string_view reputation = "reputation"; ///< From a community; its value is what that thinks.

struct Relation {
    EntityId from{};
    EntityId to{};
    Symbol name{};
    float value = 0;

    void fields(auto& f) {
        f("from", from);
        f("to", to);
        f("name", name);
        f("value", value, Range{-1e30f, 1e30f});
    }
};

/// Which relations a search follows.
struct Way {
    Symbol name{}; ///< `none`: any.
    bool is_backwards = false;
};

/// Between changes, any number of threads may read it. There is at most one relation of a name from one to another.
/// A change takes a step for each relation that its two ends have.
class Relations {
public:
    /// The most entities that one search visits.
    static constexpr std::size_t max_search = 2048;

    explicit Relations(std::pmr::memory_resource* memory = std::pmr::get_default_resource());

    /// Adds one, or changes its value. The ids must not be null, and the name not empty.
    void set(EntityId from, std::string_view name, EntityId to, float value = 0);
    /// A null `to` stands for all. Returns whether there was any.
    bool remove(EntityId from, Symbol name, EntityId to = {});
    /// All from and to it. Call it before its index is given to another.
    void remove_all(EntityId entity);

    /// None if there is no such relation.
    std::optional<float> value(EntityId from, Symbol name, EntityId to) const;
    /// The first that for_each() would visit, or null.
    EntityId target(EntityId from, Symbol name) const;
    /// With the entity at the other end, in an order that a save keeps.
    void for_each(EntityId entity, Way way, FunctionRef<void(EntityId other, const Relation&)> visit) const;
    /// Breadth first: each entity that is up to `depth` steps away, once, with the relation by which it was reached.
    /// Once `visit` has returned true, it goes no deeper.
    void search(EntityId start, std::span<const Way> ways, int depth,
                FunctionRef<bool(EntityId, const Relation&)> visit) const;
    /// Empty for a name that no relation has had.
    std::string_view name(Symbol symbol) const;
    std::size_t size() const { return edges_.size() - free_.size(); }

    void describe(EntityId entity, Describer& describer) const;
    void save(Writer& writer) const;
    /// Fills an empty one.
    void load(Reader& reader, const Entities& entities);

private:
    static constexpr std::uint32_t none = ~0U;

    /// Each lies in two lists, which run from the highest place to the lowest.
    struct Edge : Relation {
        std::uint32_t next_out = none;
        std::uint32_t next_in = none;
    };
    struct Ends {
        std::uint32_t first_out = none;
        std::uint32_t first_in = none;
    };

    std::uint32_t find(EntityId from, Symbol name, EntityId to) const;
    std::uint32_t* slot_for(std::uint32_t place, bool is_in);
    void thread(std::uint32_t place);
    void erase(std::uint32_t place);

    std::pmr::vector<Edge> edges_; // A free one has no `from`.
    std::pmr::vector<std::uint32_t> free_;
    std::pmr::vector<Ends> ends_; // By the index of an id.
    std::pmr::map<Symbol, std::pmr::string> names_;
};

} // namespace troupe::society
