// Who has a turn in the branches that only a few of a faction may run at once.
#pragma once

#include <troupe/core/bytes.h>
#include <troupe/core/ids.h>
#include <troupe/sense/factions.h>

#include <algorithm>
#include <memory_resource>
#include <string_view>
#include <vector>

namespace troupe::nodes {

class Turns {
public:
    using Key = std::uint64_t;

    explicit Turns(std::pmr::memory_resource* memory) : turns_(memory) {}

    static Key key(std::string_view scope, sense::FactionId faction) {
        return hash_bytes(as_bytes(scope), static_cast<Key>(faction));
    }
    std::size_t users(Key scope) const { return std::ranges::count(turns_, scope, &Turn::scope); }
    bool has(Key scope, AgentId agent) const { return std::ranges::count(turns_, Turn{scope, agent}) > 0; }
    void ask(Key scope, AgentId agent, std::size_t max_users) {
        if (users(scope) < max_users && !has(scope, agent)) turns_.push_back({scope, agent});
    }
    void end(Key scope, AgentId agent) { std::erase(turns_, Turn{scope, agent}); }
    void end_all(AgentId agent) {
        std::erase_if(turns_, [&](const Turn& turn) { return turn.agent == agent; });
    }

    void fields(auto& f) { f("turns", turns_); }

private:
    struct Turn {
        Key scope = 0;
        AgentId agent{};

        bool operator==(const Turn&) const = default;
        void fields(auto& f) {
            f("scope", scope);
            f("agent", agent);
        }
    };

    std::pmr::vector<Turn> turns_;
};

} // namespace troupe::nodes
