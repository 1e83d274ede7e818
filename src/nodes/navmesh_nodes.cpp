// Nodes about which ways are open, to the agent or to everyone.
#include "families.h"

namespace troupe::nodes {
namespace {

struct SetProfile {
    In<brain::Name> profile;

    void fields(auto& f) {
        f("profile", profile, brain::RefersTo{"profile"}, Help{"One of the navmesh's profiles, such as 'standard'"});
    }

    Status tick(Context& c) const {
        Actor* actor = Actor::of(c);
        const std::optional<brain::Name> name = c.get(profile);
        return actor != nullptr && name && actor->set_profile(name->text()) ? Status::success : Status::failure;
    }
};

struct SetLink {
    In<brain::Name> link;
    In<bool> open{true};

    void fields(auto& f) {
        f("link", link, brain::RefersTo{"link"}, Help{"The name of one of the navmesh's links"});
        f("open", open, Help{"Whether it can be used"});
    }

    Status tick(Context& c) const {
        Actor* actor = Actor::of(c);
        const std::optional<brain::Name> name = c.get(link);
        const std::optional<bool> is_open = c.get(open);
        const bool is_done = actor != nullptr && name && is_open && actor->set_link_open(*name, *is_open);
        return is_done ? Status::success : Status::failure;
    }
};

struct IsLinkOpen {
    In<brain::Name> link;

    void fields(auto& f) { f("link", link, brain::RefersTo{"link"}, Help{"The name of one of the navmesh's links"}); }
    bool check(Context& c) const {
        const Actor* actor = Actor::of(c);
        if (actor == nullptr) return false;
        const LinkId id = actor->navmesh().find_link(c.get(link).value_or(brain::Name{}).text());
        return id != LinkId::none && actor->navmesh().link(id).open;
    }
};

} // namespace

void add_navmesh_nodes(brain::Registry& registry) {
    registry.add<SetProfile>("SetProfile", "Changes what areas cost the agent. Fails if there is no such profile.");
    registry.add<IsLinkOpen>("IsLinkOpen", "Whether there is such a link, and it is open.");
    registry.add<SetLink>("SetLink", "Opens or closes a link for everyone. Fails if there is no such link.");
}

} // namespace troupe::nodes
