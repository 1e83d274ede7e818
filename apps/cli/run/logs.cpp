#include "run/logs.h"

#include "io/json.h"

#include <troupe/core/detail/csv.h>

#include <fmt/core.h>

#include <array>
#include <charconv>

namespace troupe::cli {
namespace {

constexpr int time_decimals = 4;

class EventWriter {
public:
    EventWriter(const World& world, const ByAgent<Identity>& names, AtomicFile& file)
        : world_(&world), names_(&names), file_(&file) {}

    void write(std::string_view type, std::span<const AgentEvent> events) const {
        for (const AgentEvent& event : events)
            file_->write(begin(type, event.agent).point("position", event.position).line());
    }

    void write_spawns(std::span<const AgentEvent> events) const {
        constexpr std::array<std::string_view, 4> taken{"time", "type", "agent", "position"};
        for (const AgentEvent& spawn : events) {
            JsonObject event = begin("spawned", spawn.agent).point("position", spawn.position);
            for (const Trait& trait : world_->traits(spawn.agent)) {
                if (std::ranges::count(taken, trait.name) == 0) event.value(trait.name, trait.value);
            }
            file_->write(event.line());
        }
    }

    void write(std::string_view type, std::span<const WaveEvent> events) const {
        for (const WaveEvent& event : events)
            file_->write(begin(type, {})
                             .integer("wave", event.wave)
                             .number("budget", event.budget)
                             .boolean("boss", event.has_boss)
                             .line());
    }

    void write(std::span<const TeleportEvent> events) const {
        for (const TeleportEvent& event : events)
            file_->write(
                begin("teleported", event.agent).point("from", event.position).point("position", event.end).line());
    }

    void write(std::span<const combat::MoveEvent> events) const {
        for (const combat::MoveEvent& one : events) {
            JsonObject event = begin(one.notify != nullptr ? "notify"
                                     : one.is_inflicted    ? "reeled"
                                                           : "move",
                                     one.agent);
            event.text("move", one.move->asked_as())
                .text("name", one.notify != nullptr ? one.notify->name : one.move->name);
            file_->write(event.line());
        }
    }

    void write(std::string_view type, std::span<const combat::Parry> parries) const {
        for (const combat::Parry& parry : parries) {
            JsonObject event = begin(type, parry.agent);
            add_name(event, "by", parry.by);
            file_->write(event.text("move", parry.move->asked_as()).point("position", parry.position).line());
        }
    }

    void write(std::span<const combat::Dosing> dosings) const {
        for (const auto& [agent, by, dose] : dosings) {
            JsonObject event = begin("affected", agent);
            add_name(event, "by", by);
            file_->write(event.text("effect", name_of(dose.effect))
                             .number("size", dose.size)
                             .number("seconds", dose.seconds)
                             .line());
        }
    }

    void write_dead_ends(std::span<const AgentEvent> events) const {
        for (const AgentEvent& event : events) {
            file_->write(begin("dead_end", event.agent)
                             .point("position", event.position)
                             .text("cause", name_of(event.move_status))
                             .line());
        }
    }

    void write(std::string_view type, std::span<const LinkEvent> events) const {
        for (const LinkEvent& event : events)
            file_->write(begin(type, event.agent).text("link", event.link).point("position", event.position).line());
    }

    void write(std::string_view type, std::span<const sense::Percept> percepts) const {
        for (const sense::Percept& percept : percepts) {
            JsonObject event = begin(type, percept.observer);
            add_name(event, "target", percept.target);
            if (type == "felt") event.text("sense", name_of(percept.sense));
            file_->write(event.point("position", percept.position).line());
        }
    }

    void write(std::string_view type, std::span<const TextEvent> events, std::string_view key) const {
        for (const TextEvent& event : events) file_->write(begin(type, event.agent).text(key, event.text).line());
    }

    void write(std::string_view type, std::span<const TriggerEvent> events) const {
        for (const TriggerEvent& event : events)
            file_->write(begin(type, event.agent).text("trigger", world_->name(event.trigger)).line());
    }

    void write(std::span<const FaultEvent> faults) const {
        for (const FaultEvent& fault : faults)
            file_->write(begin("fault", fault.agent)
                             .text("file", fault.file)
                             .integer("line", fault.line)
                             .text("cause", fault.cause)
                             .line());
    }

    void write(std::string_view type, std::span<const TaskEvent> tasks) const {
        for (const TaskEvent& task : tasks) {
            JsonObject event = begin(type, task.agent).integer("task", task.task);
            if (!task.action.empty()) event.text("action", task.action).text("details", task.details);
            file_->write(event.line());
        }
    }

    void write(std::string_view type, std::span<const combat::Hit> hits) const {
        for (const combat::Hit& hit : hits) {
            JsonObject event = begin(type, hit.agent);
            hit.by_name.empty() ? event.null("by") : event.text("by", hit.by_name);
            hit.weapon == nullptr ? event.null("weapon") : event.text("weapon", hit.weapon->name);
            if (hit.move != nullptr) event.text("move", hit.move->asked_as());
            file_->write(event.number("damage", hit.damage)
                             .text("zone", name_of(hit.zone))
                             .point("position", hit.position)
                             .line());
        }
    }

    void write(std::span<const combat::Taking> takings) const {
        for (const combat::Taking& taking : takings)
            file_->write(begin("picked_up", taking.agent).text("pickup", world_->name(taking.pickup)).line());
    }

    void write(std::span<const Announcement> announcements) const {
        for (const Announcement& announcement : announcements) {
            JsonObject event = begin(announcement.type, announcement.agent);
            if (const Identity* const who = names_->find(announcement.agent)) event.text("team", who->team);
            const brain::Cell value = brain::borrow(announcement.value);
            const std::string_view label = announcement.label.empty() ? std::string_view{"value"} : announcement.label;
            if (value.type == brain::Type::agent) {
                add_name(event, label, value.as<EntityId>());
            } else if (announcement.value.is_set() || !announcement.label.empty()) {
                event.value(label, announcement.value);
            }
            file_->write(event.line());
        }
    }

    void write(std::span<const SocialEvent> events) const {
        using Type = SocialEvent::Type;
        constexpr std::array<std::string_view, 7> others{"object",  "object", "victim", "suspect",
                                                         "suspect", "to",     "village"};
        for (const SocialEvent& social : events) {
            JsonObject event = begin(name_of(social.type), social.agent);
            add_name(event, others[static_cast<std::size_t>(social.type)], social.other);
            event.text(social.type <= Type::released ? "behavior" : "deed", social.name);
            if (social.type == Type::learnt) event.text("source", name_of(social.source));
            if (social.type == Type::reputation) event.number("change", social.change);
            file_->write(event.line());
        }
    }

    void write(std::span<const DetailEvent> events) const {
        for (const auto& [agent, level] : events)
            file_->write(begin("detail", agent).text("level", name_of(level)).line());
    }

    void write(std::span<const TroubleEvent> events) const {
        for (const auto& [agent, trouble] : events)
            file_->write(begin("trouble", agent).text("trouble", name_of(trouble)).line());
    }

private:
    JsonObject begin(std::string_view type, AgentId agent) const {
        JsonObject event;
        add_name(event.number("time", world_->time(), time_decimals).text("type", type), "agent", agent);
        return event;
    }

    void add_name(JsonObject& event, std::string_view key, AgentId agent) const {
        const Identity* const known = names_->find(agent);
        const std::string_view name = known != nullptr ? known->name : world_->name(agent);
        name.empty() ? event.null(key) : event.text(key, name);
    }

    const World* world_;
    const ByAgent<Identity>* names_;
    AtomicFile* file_;
};

void append_cell(std::string& row, float metres) {
    std::array<char, 64> cell{','};
    const auto written = std::to_chars(cell.data() + 1, cell.data() + cell.size(), metres, std::chars_format::fixed, 3);
    row.append(cell.data(), written.ptr);
}

} // namespace

void EventLog::learn_names(const RollCall& roll) {
    for (const auto& [id, view] : roll) {
        if (names_.find(id) == nullptr) names_[id] = {std::string{view.name}, std::string{view.faction}};
    }
}

void EventLog::add(const World& world) {
    const Events events = world.events();
    const EventWriter writer{world, names_, *file_};
    // In the order of a step's phases, so that a cause comes before its effect.
    writer.write("removed", events.removals);
    writer.write("wave_ended", events.wave_ends);
    writer.write("wave_started", events.wave_starts);
    writer.write_spawns(events.spawns);
    writer.write(events.details);
    writer.write("suspected", events.suspicions);
    writer.write("seen", events.sightings);
    writer.write("heard", events.hearings);
    writer.write("felt", events.feelings);
    writer.write("lost", events.losses);
    writer.write("forgot", events.forgettings);
    writer.write("state", events.states, "state");
    writer.write("log", events.logs, "message");
    writer.write(events.faults);
    writer.write("task", events.tasks);
    writer.write("task_aborted", events.task_aborts);
    writer.write(events.teleports);
    writer.write("revived", events.revivals);
    writer.write("left_behind", events.stragglers);
    writer.write("left_mesh", events.mesh_exits);
    writer.write("back_on_mesh", events.mesh_returns);
    writer.write("left_link", events.link_exits);
    writer.write("entered_link", events.link_entries);
    writer.write("arrived", events.arrivals);
    writer.write_dead_ends(events.dead_ends);
    writer.write("blocked", events.blockages);
    writer.write("stuck", events.stuck);
    writer.write(events.combat.moves);
    writer.write(events.combat.notifies);
    writer.write("deflected", events.combat.blocks);
    writer.write("evaded", events.combat.evasions);
    writer.write(events.combat.dosings);
    writer.write("hit", events.combat.hits);
    writer.write("died", events.combat.deaths);
    writer.write(events.combat.takings);
    writer.write("left_trigger", events.trigger_exits);
    writer.write("entered_trigger", events.trigger_entries);
    writer.write(events.announcements);
    writer.write(events.social);
    writer.write("notice", events.notices, "text");
    writer.write(events.troubles);
}

TrackLog::TrackLog(AtomicFile& file) : file_(&file) { file.write("time,agent,x,y,z\n"); }

void TrackLog::add(double time, const RollCall& roll) {
    const std::string time_cell = fmt::format("{:.{}f},", time, time_decimals);
    rows_.clear();
    for (const auto& [id, view] : roll) {
        if (view.is_corpse) continue;
        std::string& name = name_cells_[id];
        if (name.empty()) name = csv_cell(view.name);
        rows_.append(time_cell).append(name);
        for (const float metres : {view.position.x, view.position.y, view.position.z}) append_cell(rows_, metres);
        rows_ += '\n';
    }
    file_->write(rows_);
}

} // namespace troupe::cli
