#include <troupe/nodes/actor.h>

namespace troupe::nodes {

const NavMesh& Actor::navmesh() const { return stage_.movers.mesh_of(id_); }

const motion::Flying* Actor::flying() const {
    return stage_.movers.flies(id_) ? &stage_.movers.flock().def(id_).flying : nullptr;
}

std::optional<Location> Actor::location() const { return stage_.movers.location(id_); }

bool Actor::set_stance(motion::Stance stance) {
    if (stage_.movers.flies(id_)) return false;
    stage_.movers.set_stance(id_, stance);
    return true;
}

brain::Status Actor::follow_move() {
    if (is_stuck()) stop();
    if (has_goal(move_status())) return brain::Status::running;
    return move_status() == motion::MoveStatus::arrived ? brain::Status::success : brain::Status::failure;
}

bool Actor::set_profile(std::string_view name) {
    if (stage_.movers.flies(id_)) return false;
    const std::span<const ProfileDef> profiles = navmesh().profiles();
    const auto found = std::ranges::find(profiles, name, &ProfileDef::name);
    return stage_.movers.set_profile(id_, static_cast<ProfileId>(found - profiles.begin()));
}

bool Actor::set_link_open(brain::Name link, bool open) {
    if (navmesh().find_link(link.text()) == LinkId::none) return false;
    stage_.acts.push_back({.kind = open ? Act::Kind::open_link : Act::Kind::close_link, .agent = id_, .text = link});
    return true;
}

AgentId Actor::leader() const {
    return stage_.movers.travels(id_) ? stage_.movers.travellers().leader_of(id_) : stage_.formations.leader_of(id_);
}

const motion::FormationDef* Actor::formation() const {
    return stage_.movers.travels(id_) ? stage_.movers.travellers().formation(id_) : stage_.formations.formation(id_);
}

bool Actor::lead(motion::Shape shape, std::optional<float> spacing) {
    if (stage_.movers.flies(id_)) return false;
    const motion::FormationDef* current = formation();
    if (shape == motion::Shape::custom && (current == nullptr || current->places.empty())) return false;
    const float as_it_is = current != nullptr ? current->spacing : motion::FormationDef{}.spacing;
    stage_.acts.push_back({.kind = Act::Kind::lead, .agent = id_, .range = spacing.value_or(as_it_is), .shape = shape});
    return true;
}

bool Actor::join(AgentId leader) {
    if (leader == id_ || stage_.movers.flies(id_) || !stage_.movers.walks(leader)) return false;
    stage_.acts.push_back({.kind = Act::Kind::join, .agent = id_, .other = leader});
    return true;
}

std::optional<Vec3> Actor::whereabouts(const std::optional<brain::Place>& place) const {
    if (!place) return std::nullopt;
    if (!place->agent) return place->point;
    if (const sense::Contact* known = contact(place->agent)) return known->position;
    if (const society::Object* object = stage_.society.objects.find(place->agent)) return object->position;

    if (!stage_.movers.contains(place->agent) || stage_.perception.must_perceive(id_, place->agent))
        return std::nullopt;
    return stage_.movers.pose(place->agent).position;
}

std::optional<combat::Mark> Actor::mark(const brain::Place& place, const Clock& clock) const {
    const std::optional<Vec3> known = whereabouts(place);
    if (!known) return std::nullopt;
    const sense::Contact* const seen = contact(place.agent);
    const bool is_in_view = seen != nullptr && seen->visible;
    const combat::Body body =
        combat().body(seen == nullptr || is_in_view ? place.agent : AgentId{}).value_or(combat::Body{});
    // A flyer's place is its centre.
    const Vec3 lift_to_chest = stage_.movers.flies(place.agent) ? Vec3{} : body.chest() - body.feet;
    if (!is_in_view) return combat::Mark{.point = *known + lift_to_chest, .target = place.agent};
    return combat::Mark{seen->extrapolated(clock, clock.now) + lift_to_chest, seen->velocity, place.agent};
}

Vec3 Actor::predict(const sense::Contact& contact, float seconds) const {
    const NavMesh& mesh = stage_.movers.crowd().mesh();
    const std::optional<Location> start = mesh.locate(contact.position);
    if (!start) return contact.position;
    return mesh.position(mesh.slide(*start, mesh.lattice().to_lattice(contact.position + contact.velocity * seconds)));
}

query::Outcome Actor::advance(const query::Query& query, const Outlook& outlook) {
    query::Run& run = asking().run;
    const std::uint32_t before = run.work();
    const query::Outcome outcome = run.advance(query, outlook, query_work_);
    query_work_ -= static_cast<int>(run.work() - before);
    return outcome;
}

float Actor::touching_distance(AgentId other) const {
    return stage_.movers.contains(other) ? stage_.movers.radius(id_) + stage_.movers.radius(other) : 0;
}

TaskId Actor::start_task(brain::Name action, brain::Name details) {
    if (tasks_.open.size() >= Tasks::max_open) return 0;
    tasks_.open.push_back({++tasks_.last});
    tell({.kind = Act::Kind::start_task, .number = tasks_.last, .text = action, .details = details});
    return tasks_.last;
}

brain::Status Actor::task_status(TaskId id) const {
    const Task* const task = tasks_.find(id);
    return task != nullptr ? task->status : brain::Status::failure;
}

void Actor::forget_task(TaskId id) {
    std::erase_if(tasks_.open, [&](const Task& task) { return task.id == id; });
}

void Actor::abort_task(TaskId id) {
    if (task_status(id) == brain::Status::running) tell({.kind = Act::Kind::abort_task, .number = id});
    forget_task(id);
}

} // namespace troupe::nodes
