// The action that runs a spatial query.
#include "families.h"

#include <troupe/brain/setup.h>
#include <troupe/core/text.h>

namespace troupe::nodes {
namespace {

struct RunQuery {
    std::string name;
    In<Place> target;
    In<std::uint32_t> rank{0U};
    Out<Vec3> result;
    Out<EntityId> entity;
    Out<float> score;
    Out<int> count;
    query::Query query;
    std::vector<brain::AnyOut> keys; // For each of its contexts.
    struct State {
        std::uint32_t ticket = 0;

        void fields(auto& f) { f("ticket", ticket); }
    };

    void fields(auto& f) {
        f("query", name, brain::Required{}, Help{"Its name"});
        f("target", target, brain::Optional{}, Help{"Its context 'target'; by default who has the agent's attention"});
        f("rank", rank, Help{"For a query that picks all: which, from 0 for the best"});
        f("result", result, Help{"Gets the point"});
        f("entity", entity, Help{"Gets the agent or the object that the point stands for"});
        f("score", score, Help{"Gets its score"});
        f("count", count, Help{"Gets how many were picked"});
    }

    void prepare(brain::Setup& setup) {
        const auto* const library = setup.registry().asset<query::Library>();
        if (library == nullptr || !library->queries.contains(name)) return refuse(setup, library);
        query = library->queries.find(name)->second;
        setup.depends_on(std::to_string(query.fingerprint()));
        keys.resize(query.contexts().size());
        for (std::size_t i = 0; i < keys.size(); ++i) {
            const std::string& context = query.contexts()[i];
            if (context.starts_with("key:"))
                setup.bind_key(keys[i], context.substr(4), {brain::Type::vector, brain::Type::agent}, setup.line());
            if (context.starts_with("agent:")) setup.refer("agent", context.substr(6));
            if (context.starts_with("marker:")) setup.refer("marker", context.substr(7));
        }
    }

    Status tick(Context& c, State& s) const {
        Actor* actor = Actor::of(c);
        if (actor == nullptr || !query) return Status::failure;
        Asking& asking = actor->asking();
        const auto places = [&](std::string_view context) { return place_for(c, context); };
        const Outlook outlook{*actor, places};
        if (!holds(asking, s)) {
            if (asking.is_taken) return Status::running;
            s.ticket = ++asking.last_ticket;
            asking.is_taken = true;
            asking.name = name;
            asking.query = query;
            asking.run.begin(query, outlook, c.random().next());
        }
        if (actor->advance(query, outlook) == query::Outcome::running) return Status::running;
        asking.is_taken = false;
        return hand_over(c, asking.run);
    }

    static void halt(Context& c, State& s) {
        if (Actor* actor = Actor::of(c); actor != nullptr && holds(actor->asking(), s))
            actor->asking().is_taken = false;
    }
    static void pause(Context& c, State& s) { halt(c, s); }

private:
    static bool holds(const Asking& asking, const State& s) {
        return asking.is_taken && asking.last_ticket == s.ticket;
    }

    void refuse(brain::Setup& setup, const query::Library* library) const {
        std::vector<std::string_view> known;
        if (library != nullptr) {
            for (const auto& entry : library->queries) known.emplace_back(entry.first);
        }
        // CryEngine's trees do not say where their queries are, so one on its own must still load.
        if (setup.attribute("_is_borrowed") != nullptr && known.empty())
            return setup.warning(setup.line(), "no script has registered the query '" + name + "', so it fails");
        setup.error(setup.line(), "there is no query '" + name + "'" +
                                      (known.empty() ? "; include its file" : did_you_mean(name, known)));
    }

    std::optional<Place> place_for(const Context& c, std::string_view context) const {
        if (context == "target") return c.get(target);
        if (!context.starts_with("key:")) return std::nullopt;
        const brain::Cell cell = c.get(keys[std::ranges::find(query.contexts(), context) - query.contexts().begin()]);
        return brain::detail::from_cell<Place>(cell, {});
    }

    Status hand_over(Context& c, const query::Run& run) const {
        const std::span<const std::uint32_t> winners =
            run.outcome() == query::Outcome::found ? run.winners() : run.winners().first(0);
        const std::uint32_t place = c.get(rank).value_or(0);
        c.set(count, static_cast<int>(winners.size()));
        if (place >= winners.size()) return Status::failure;
        const query::Candidate& winner = run.candidates()[winners[place]];
        c.set(result, winner.point.position);
        c.set(entity, winner.point.entity);
        c.set(score, winner.score);
        return Status::success;
    }
};

} // namespace

void add_query_nodes(brain::Registry& registry) {
    registry.add<RunQuery>("RunQuery",
                           "Runs a spatial query, which can take several ticks. Fails if it finds no point.");
}

} // namespace troupe::nodes
