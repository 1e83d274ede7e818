#include "run/logs.h"

#include "io/csv.h"
#include "io/json.h"

#include <fmt/core.h>

#include <array>
#include <charconv>

namespace troupe::cli {
namespace {

constexpr int time_decimals = 4;

class EventWriter {
public:
    EventWriter(const World& world, AtomicFile& file) : world_(&world), file_(&file) {}

    void write(std::string_view type, std::span<const AgentEvent> events) const {
        for (const AgentEvent& event : events)
            file_->write(begin(type, event.agent).point("position", event.position).line());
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
            file_->write(event.point("position", percept.position).line());
        }
    }

    void write(std::string_view type, std::span<const TextEvent> events, std::string_view key) const {
        for (const TextEvent& event : events) file_->write(begin(type, event.agent).text(key, event.text).line());
    }

private:
    JsonObject begin(std::string_view type, AgentId agent) const {
        JsonObject event;
        add_name(event.number("time", world_->time(), time_decimals).text("type", type), "agent", agent);
        return event;
    }

    void add_name(JsonObject& event, std::string_view key, AgentId agent) const {
        const auto view = world_->agent(agent);
        view ? event.text(key, view->name) : event.null(key);
    }

    const World* world_;
    AtomicFile* file_;
};

void append_cell(std::string& row, float metres) {
    std::array<char, 64> cell{','};
    const auto written = std::to_chars(cell.data() + 1, cell.data() + cell.size(), metres, std::chars_format::fixed, 3);
    row.append(cell.data(), written.ptr);
}

} // namespace

void log_events(const World& world, AtomicFile& file) {
    const Events events = world.events();
    const EventWriter writer{world, file};
    // In the order of a step's phases, so that a cause comes before its effect.
    writer.write("spawned", events.spawns);
    writer.write("seen", events.sightings);
    writer.write("heard", events.hearings);
    writer.write("lost", events.losses);
    writer.write("forgot", events.forgettings);
    writer.write("state", events.states, "state");
    writer.write("log", events.logs, "message");
    writer.write("left_behind", events.stragglers);
    writer.write("left_mesh", events.mesh_exits);
    writer.write("back_on_mesh", events.mesh_returns);
    writer.write("left_link", events.link_exits);
    writer.write("entered_link", events.link_entries);
    writer.write("arrived", events.arrivals);
    writer.write_dead_ends(events.dead_ends);
    writer.write("blocked", events.blockages);
    writer.write("stuck", events.stalls);
}

TrackLog::TrackLog(AtomicFile& file) : file_(&file) { file.write("time,agent,x,y,z\n"); }

void TrackLog::add(double time, const RollCall& roll) {
    const std::string time_cell = fmt::format("{:.{}f},", time, time_decimals);
    rows_.clear();
    for (const auto& [id, view] : roll) {
        std::string& name = item_of(name_cells_, id);
        if (name.empty()) name = csv_cell(view.name);
        rows_.append(time_cell).append(name);
        for (const float metres : {view.position.x, view.position.y, view.position.z}) append_cell(rows_, metres);
        rows_ += '\n';
    }
    file_->write(rows_);
}

} // namespace troupe::cli
