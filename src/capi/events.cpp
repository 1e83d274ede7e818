// A step's events as one list of one struct.
#include "handles.h"

using namespace troupe;
using namespace troupe::capi;

namespace {

constexpr std::array event_names{"spawned",      "removed",   "suspected",    "seen",       "heard",
                                 "felt",         "lost",      "forgot",       "state",      "log",
                                 "fault",        "task",      "task_aborted", "announced",  "notice",
                                 "arrived",      "dead_end",  "stuck",        "blocked",    "entered_link",
                                 "left_link",    "left_mesh", "back_on_mesh", "teleported", "entered_trigger",
                                 "left_trigger", "shot",      "hit",          "died"};
static_assert(event_names.size() == TROUPE_EVENT_DIED + 1);

class Lister {
public:
    explicit Lister(TroupeWorld& handle) : handle_(handle), world_(*handle.world) {}

    template <class Event>
    void add(int32_t type, std::span<const Event> events) {
        for (const Event& event : events) {
            TroupeEvent& listed = handle_.events.emplace_back();
            listed.type = type;
            listed.name = listed.text = "";
            fill(listed, event);
        }
    }

private:
    static void place(TroupeEvent& to, AgentId agent, Vec3 position = {}) {
        to.agent = to_c(agent);
        to.position = to_c(position);
    }
    void arm(TroupeEvent& to, AgentId agent, Vec3 level_point, const combat::WeaponDef* weapon) {
        place(to, agent, level_point - world_.origin());
        if (weapon != nullptr) to.name = handle_.keep(weapon->name);
    }

    static void fill(TroupeEvent& to, const AgentEvent& event) {
        place(to, event.agent, event.position);
        if (to.type == TROUPE_EVENT_DEAD_END) to.number = static_cast<uint32_t>(event.move_status);
    }
    static void fill(TroupeEvent& to, const sense::Percept& event) {
        place(to, event.observer, event.position);
        to.other = to_c(event.target);
    }
    static void fill(TroupeEvent& to, const TeleportEvent& event) { place(to, event.agent, event.end); }
    void fill(TroupeEvent& to, const TextEvent& event) {
        place(to, event.agent);
        (to.type == TROUPE_EVENT_STATE ? to.name : to.text) = handle_.keep(event.text);
    }
    void fill(TroupeEvent& to, const FaultEvent& event) {
        place(to, event.agent);
        to.name = handle_.keep(event.file);
        to.number = static_cast<uint32_t>(event.line);
        to.text = handle_.keep(event.cause);
    }
    void fill(TroupeEvent& to, const TaskEvent& event) {
        place(to, event.agent);
        to.number = event.task;
        to.name = handle_.keep(event.action);
        to.text = handle_.keep(event.details);
    }
    void fill(TroupeEvent& to, const Announcement& event) {
        place(to, event.agent);
        to.name = handle_.keep(event.type);
        const auto* const name = event.value.get_if<std::string>();
        if (event.value.is_set()) to.text = handle_.keep(name != nullptr ? *name : event.value.text());
    }
    void fill(TroupeEvent& to, const LinkEvent& event) {
        place(to, event.agent, event.end);
        to.name = handle_.keep(event.link);
    }
    void fill(TroupeEvent& to, const TriggerEvent& event) {
        place(to, event.agent);
        to.other = to_c(event.trigger);
        to.name = handle_.keep(world_.name(event.trigger));
    }
    void fill(TroupeEvent& to, const combat::Shot& event) { arm(to, event.agent, event.end, event.weapon); }
    void fill(TroupeEvent& to, const combat::Hit& event) {
        arm(to, event.agent, event.position, event.weapon);
        to.other = to_c(event.by);
        to.amount = event.damage;
    }

    TroupeWorld& handle_;
    const World& world_;
};

} // namespace

const char* TroupeWorld::keep(std::string_view text) {
    if (text.empty()) return "";
    auto kept = texts.find(text);
    if (kept == texts.end()) kept = texts.emplace(text).first;
    return kept->c_str();
}

void TroupeWorld::renew_events() {
    events.clear();
    // Texts that come again cost nothing, until those that never do have piled up.
    if (texts.size() > 1024 + 2 * world->agents().size()) texts.clear();
    const Events all = world->events();
    Lister list{*this};
    list.add(TROUPE_EVENT_SPAWNED, all.spawns);
    list.add(TROUPE_EVENT_REMOVED, all.removals);
    list.add(TROUPE_EVENT_SUSPECTED, all.suspicions);
    list.add(TROUPE_EVENT_SEEN, all.sightings);
    list.add(TROUPE_EVENT_HEARD, all.hearings);
    list.add(TROUPE_EVENT_FELT, all.feelings);
    list.add(TROUPE_EVENT_LOST, all.losses);
    list.add(TROUPE_EVENT_FORGOT, all.forgettings);
    list.add(TROUPE_EVENT_STATE, all.states);
    list.add(TROUPE_EVENT_LOG, all.logs);
    list.add(TROUPE_EVENT_FAULT, all.faults);
    list.add(TROUPE_EVENT_TASK, all.tasks);
    list.add(TROUPE_EVENT_TASK_ABORTED, all.task_aborts);
    list.add(TROUPE_EVENT_ANNOUNCED, all.announcements);
    list.add(TROUPE_EVENT_NOTICE, all.notices);
    list.add(TROUPE_EVENT_ARRIVED, all.arrivals);
    list.add(TROUPE_EVENT_DEAD_END, all.dead_ends);
    list.add(TROUPE_EVENT_STUCK, all.stuck);
    list.add(TROUPE_EVENT_BLOCKED, all.blockages);
    list.add(TROUPE_EVENT_ENTERED_LINK, all.link_entries);
    list.add(TROUPE_EVENT_LEFT_LINK, all.link_exits);
    list.add(TROUPE_EVENT_LEFT_MESH, all.mesh_exits);
    list.add(TROUPE_EVENT_BACK_ON_MESH, all.mesh_returns);
    list.add(TROUPE_EVENT_TELEPORTED, all.teleports);
    list.add(TROUPE_EVENT_ENTERED_TRIGGER, all.trigger_entries);
    list.add(TROUPE_EVENT_LEFT_TRIGGER, all.trigger_exits);
    list.add(TROUPE_EVENT_SHOT, all.combat.shots);
    list.add(TROUPE_EVENT_HIT, all.combat.hits);
    list.add(TROUPE_EVENT_DIED, all.combat.deaths);
}

size_t troupe_world_events(const TroupeWorld* world, const TroupeEvent** events) {
    return guarded([&] {
        world_of(world);
        given(events, "the result") = world->events.data();
        return world->events.size();
    });
}

const char* troupe_event_name(int32_t type) {
    return type >= 0 && type < std::ssize(event_names) ? event_names[type] : "";
}
