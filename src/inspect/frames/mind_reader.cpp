#include "mind_reader.h"

#include "life_reader.h"

#include <troupe/query/explain.h>
#include <troupe/world/probe.h>

namespace troupe::inspect {
namespace {

constexpr std::size_t max_kept_points = 400;
constexpr std::size_t max_waypoints = 256;

void add_rows(const Description& group, std::uint32_t depth, std::vector<Row>& rows) {
    for (const Description& child : group.children) {
        rows.push_back({depth, child.name, child.value});
        add_rows(child, depth + 1, rows);
    }
}

std::vector<Row> rows_of(const Description& description) {
    std::vector<Row> rows;
    add_rows(description, 0, rows);
    return rows;
}

PointSheet point_of(const QueryView& view, std::size_t point, std::size_t tests, bool is_picked) {
    const query::Candidate& candidate = view.run->candidates()[point];
    PointSheet sheet{candidate.point.position, candidate.score, is_picked,
                     candidate.is_dropped() ? candidate.failed : -1};
    for (std::size_t test = 0; test < tests; ++test) {
        sheet.values.push_back(candidate.has_had(test) ? view.run->raw(point, test) : query::no_value);
        sheet.parts.push_back(view.run->part(*view.query, point, test));
    }
    return sheet;
}

QuerySheet query_of(const QueryView& view, Tick tick) {
    const query::Run& run = *view.run;
    const std::span<const query::Candidate> all = run.candidates();
    QuerySheet sheet{.name = view.query->def().name,
                     .number = view.number,
                     .tick = tick,
                     .option = static_cast<std::uint32_t>(run.option()),
                     .point_count = static_cast<std::uint32_t>(all.size()),
                     .dropped_count =
                         static_cast<std::uint32_t>(std::ranges::count_if(all, &query::Candidate::is_dropped))};
    for (const query::TestDef& test : view.query->def().options[run.option()].tests)
        sheet.tests.push_back({query::title_of(test), test.weight});
    for (const std::size_t point : ranking(run)) {
        if (sheet.points.size() == max_kept_points) break;
        sheet.points.push_back(point_of(view, point, sheet.tests.size(), is_picked(run, point)));
    }
    return sheet;
}

/// One entity, at one tick.
struct Subject {
    World& world;
    EntityId id;
    const Names& names;
    Probe probe{world};

    std::vector<std::uint32_t> running(const brain::Tree& tree) const {
        std::vector<std::uint32_t> nodes;
        for (std::uint32_t node = 0; node < tree.node_count(); ++node) {
            if (probe.is_running(id, node)) nodes.push_back(node);
        }
        return nodes;
    }

    std::vector<Move> trace() const {
        std::vector<Move> moves;
        for (const brain::TraceEntry& entry : probe.trace(id)) {
            const brain::Value value = brain::to_value(entry.value);
            moves.push_back({entry.kind, entry.node, entry.other, names.of(world, entry.agent),
                             value.is_set() ? names.of(world, value) : ""});
        }
        return moves;
    }

    std::vector<std::string> keys(const brain::Tree& tree) const {
        std::vector<std::string> texts;
        for (const brain::Key& key : tree.keys()) {
            const Result<brain::Value> value = world.key(id, key.name);
            texts.push_back(value ? names.of(world, *value) : "");
        }
        return texts;
    }

    Memory memory() const {
        const sense::Perception& senses = world.perception();
        Memory memory;
        for (const sense::Contact& contact : senses.contacts(id)) {
            memory.contacts.push_back({.target = names.of(world, contact.target),
                                       .position = contact.position,
                                       .sense = std::string{name_of(contact.sense)},
                                       .attitude = std::string{name_of(contact.attitude)},
                                       .is_visible = contact.visible,
                                       .is_attended = &contact == senses.attended(id),
                                       .sensed_at = contact.sensed_at,
                                       .forget_at = contact.forget_at});
        }
        if (const sense::Suspicion* const glimpse = senses.suspicion(id)) {
            memory.contacts.push_back({.target = names.of(world, glimpse->target),
                                       .position = glimpse->position,
                                       .sense = "sight",
                                       .awareness = glimpse->awareness});
        }
        if (const sense::HeardNoise* const noise = senses.last_noise(id))
            memory.noise = Heard{noise->position, names.of(world, noise->source), noise->heard_at};
        return memory;
    }

    Shared<std::vector<Glance>> look(const Shared<std::vector<Glance>>& before) const {
        std::vector<Glance> glances;
        const bool has_looked = world.perception().for_each_sight_ray(id, [&](const sense::SightRay& sight) {
            glances.push_back({names.of(world, sight.target), sight.ray.from, sight.ray.to, sight.hit.fraction});
        });
        return has_looked || !before ? shared(std::move(glances), before) : before;
    }

    Travel travel(const AgentView& view) const {
        const Steering steering = probe.steering(id);
        std::vector<Vec3> path = probe.path(id);
        path.resize(std::min(path.size(), max_waypoints));
        const char* const hindrance = steering.is_stuck      ? "stuck"
                                      : view.is_blocked      ? "blocked"
                                      : steering.is_queueing ? "queueing"
                                                             : "";
        return {std::string{name_of(view.move_status)}, hindrance, steering.way, std::move(path)};
    }

    Shared<QuerySheet> query(const Shared<QuerySheet>& before) const {
        const std::optional<QueryView> last = probe.last_query(id);
        if (!last || last->run->outcome() == query::Outcome::running || (before && before->number == last->number))
            return before;
        return shared(query_of(*last, world.tick()));
    }
};

} // namespace

Shared<TreeSheet> MindReader::sheet(const brain::Tree& tree) {
    if (tree.empty()) return nullptr;
    Entry& entry = sheets_[tree.program()];
    if (!entry.sheet) entry = {tree, std::make_shared<const TreeSheet>(sheet_of(tree))};
    return entry.sheet;
}

Mind MindReader::read(World& world, EntityId entity, const Names& names, const Mind& before, bool is_watched) {
    const Subject subject{world, entity, names};
    const brain::Tree tree = subject.probe.behavior(entity);
    Mind mind{.name = std::string{world.name(entity)},
              .tree = sheet(tree),
              .running = shared(subject.running(tree), before.running),
              .trace = shared(subject.trace(), before.trace),
              .keys = shared(subject.keys(tree), before.keys),
              .states = shared(rows_of(subject.probe.running_states(entity)), before.states),
              .life = shared(life_of(world, entity, names), before.life)};
    if (const std::optional<AgentView> view = world.agent(entity)) {
        const auto name_tree = [&](const brain::Tree& borrowed) {
            return borrowed.empty() ? std::string{} : mind.borrowed_trees.emplace_back(sheet(borrowed))->id;
        };
        mind.loans = shared(loans_of(world, entity, name_tree), before.loans);
        mind.memory = shared(subject.memory(), before.memory);
        mind.look = subject.look(before.look);
        mind.travel = shared(subject.travel(*view), before.travel);
        mind.query = subject.query(before.query);
    }
    if (!is_watched) return mind;
    if (const Result<Description> all = world.describe(entity))
        mind.everything = shared(rows_of(*all), before.everything);
    return mind;
}

} // namespace troupe::inspect
