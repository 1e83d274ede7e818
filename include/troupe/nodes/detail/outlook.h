// Spatial queries from where an agent stands.
#pragma once

#include <troupe/brain/ports.h>
#include <troupe/core/detail/sparing.h>
#include <troupe/query/query.h>

#include <string>

namespace troupe::nodes {

class Actor;

/// One agent's query. Its nodes take turns with it.
struct Asking {
    explicit Asking(std::pmr::memory_resource* memory) : name(memory), run(memory) {}

    std::uint32_t last_ticket = 0;
    bool is_taken = false; ///< By the node with the last ticket.
    std::pmr::string name;
    query::Run run;
    query::Query query{}; ///< Only for inspectors, and so not saved.

    void fields(auto& f) {
        f("last_ticket", last_ticket);
        if (last_ticket == 0) return;
        f("is_taken", is_taken);
        f("name", name);
        f("run", run);
    }
};

/// Most of a multitude never run a query.
using LazyAsking = Lazy<Asking>;

/// What a world has beside its agents.
class Things {
public:
    /// Null if nothing has that name.
    virtual EntityId find(std::string_view name) const = 0;
    /// In no fixed order: all who are in full detail, and those of the rest who are near.
    virtual void for_each_agent(Vec3 centre, FunctionRef<void(AgentId)> visit) const = 0;
    /// Pickups that are there, and that the agent would take; corpses; smart objects and props.
    virtual void for_each_object(AgentId agent, std::string_view tag,
                                 FunctionRef<void(const query::Point&)> visit) const = 0;
    virtual bool has_tag(const query::Point& point, std::string_view tag) const = 0;

protected:
    ~Things() = default;
};

/// Whether a name is the tag, or the tag followed by a separator or a number, as `post_2` is for `post`.
bool is_tagged(std::string_view name, std::string_view tag);

/// The world as an agent knows it. Everything must outlive this object.
class Outlook final : public query::Surroundings {
public:
    /// Gives the place for `key:NAME`, and for `target` if that is not the agent's attention.
    using Places = FunctionRef<std::optional<brain::Place>(std::string_view context)>;

    Outlook(const Actor& actor, Places places) : actor_(actor), places_(places) {}

    const NavMesh& mesh() const override;
    const Collision& collision() const override;
    PathFinder& finder() const override;
    void resolve(std::string_view context, FunctionRef<void(const query::Spot&)> add) const override;
    void for_each_object(std::string_view tag, FunctionRef<void(const query::Point&)> visit) const override;
    bool has_tag(const query::Point& point, std::string_view tag) const override;
    float health_of(const query::Point& point) const override;

private:
    void add_place(const brain::Place& place, FunctionRef<void(const query::Spot&)> add) const;

    const Actor& actor_;
    Places places_;
    mutable bool has_turned_finder_ = false;
};

} // namespace troupe::nodes
