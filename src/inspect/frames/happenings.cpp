#include "happenings.h"

namespace troupe::inspect {
namespace {

constexpr std::size_t max_of_a_type = 256;

class Chronicler {
public:
    Chronicler(const World& world, const Names& names, const Viewfinder& viewfinder)
        : world_(world), names_(names), viewfinder_(viewfinder) {}

    template <class Event>
    void add(std::string_view type, std::span<const Event> events) {
        const std::size_t most = all_.size() + max_of_a_type;
        for (const Event& event : events) {
            if (all_.size() == most) return;
            if (is_out_of_view(event)) continue;
            Happening& happening = all_.emplace_back(tell(event));
            if (happening.type.empty()) happening.type = type;
        }
    }
    std::vector<Happening> take() { return std::move(all_); }

private:
    template <class Event>
    bool is_out_of_view(const Event& event) const {
        // What has gone wrong is told wherever it is.
        constexpr bool is_alarming = std::same_as<Event, FaultEvent> || std::same_as<Event, TroubleEvent>;
        if constexpr (!is_alarming && requires { event.agent; }) return viewfinder_.leaves_out(event.agent);
        return false;
    }

    std::string name(EntityId id) const { return names_.of(world_, id); }
    static std::string name(const combat::WeaponDef* weapon) { return weapon != nullptr ? weapon->name : ""; }

    Happening tell(const AgentEvent& event) const {
        return {.agent = name(event.agent), .position = event.position + world_.origin()};
    }
    Happening tell(const LinkEvent& event) const {
        return {.agent = name(event.agent), .text = std::string{event.link}};
    }
    Happening tell(const TriggerEvent& event) const {
        return {.agent = name(event.agent), .text = name(event.trigger)};
    }
    Happening tell(const TextEvent& event) const {
        return {.agent = name(event.agent), .text = std::string{event.text}};
    }
    Happening tell(const sense::Percept& percept) const {
        return {.agent = name(percept.observer),
                .other = name(percept.target),
                .position = percept.position + world_.origin()};
    }
    Happening tell(const sense::Noise& noise) const {
        return {.agent = name(noise.source), .position = noise.position, .amount = noise.range};
    }
    Happening tell(const FaultEvent& fault) const {
        const Diagnostic mistake{Severity::error, std::string{fault.file}, fault.line, std::string{fault.cause}};
        return {.agent = name(fault.agent), .text = mistake.text()};
    }
    Happening tell(const TaskEvent& task) const {
        return {.agent = name(task.agent), .other = std::string{task.action}, .text = std::string{task.details}};
    }
    Happening tell(const Announcement& news) const {
        return {.type = "announced",
                .agent = name(news.agent),
                .other = news.value.is_set() ? names_.of(world_, news.value) : "",
                .text = news.type};
    }
    Happening tell(const combat::Shot& shot) const {
        return {.agent = name(shot.agent), .text = name(shot.weapon), .position = shot.position, .end = shot.end};
    }
    Happening tell(const combat::Impact& impact) const {
        return {.type = impact.is_blast ? "blast" : "impact",
                .agent = name(impact.agent),
                .text = name(impact.weapon),
                .position = impact.position,
                .amount = std::max(impact.weapon->blast, impact.weapon->aura)};
    }
    Happening tell(const combat::Hit& hit) const {
        return {.agent = name(hit.agent),
                .other = std::string{hit.by_name},
                .text = hit.move != nullptr ? hit.move->name : name(hit.weapon),
                .position = hit.position,
                .end = hit.from,
                .amount = hit.force * world_.combat().fighter(hit.agent).value_or(combat::FighterView{}).max_health,
                .detail = std::string{name_of(hit.zone)}};
    }
    Happening tell(const combat::Taking& taking) const {
        return {.agent = name(taking.agent), .text = name(taking.pickup), .position = taking.position};
    }

    Happening tell(const combat::Dosing& dosing) const {
        return {.agent = name(dosing.agent),
                .other = name(dosing.by),
                .text = std::string{name_of(dosing.dose.effect)},
                .amount = dosing.dose.size};
    }
    Happening tell(const combat::MoveEvent& event) const {
        return {.type = event.notify == nullptr && event.is_inflicted ? "reeled" : "",
                .agent = name(event.agent),
                .text = event.notify != nullptr ? event.notify->name : event.move->asked_as(),
                .detail = event.move->name};
    }
    Happening tell(const combat::Parry& parry) const {
        return {
            .agent = name(parry.agent), .other = name(parry.by), .text = parry.move->name, .position = parry.position};
    }
    Happening tell(const TeleportEvent& event) const {
        return {.agent = name(event.agent),
                .position = event.position + world_.origin(),
                .end = event.end + world_.origin()};
    }
    static Happening tell(const WaveEvent& event) {
        return {.text = event.has_boss ? "boss" : "", .amount = static_cast<float>(event.wave)};
    }

    Happening tell(const SocialEvent& event) const {
        const std::string how =
            event.type == SocialEvent::Type::learnt ? " (" + std::string{name_of(event.source)} + ")" : "";
        return {.type = std::string{name_of(event.type)},
                .agent = name(event.agent),
                .other = name(event.other),
                .text = std::string{event.name} + how,
                .amount = event.change};
    }
    Happening tell(const DetailEvent& event) const {
        return {.agent = name(event.agent), .text = std::string{name_of(event.level)}};
    }
    Happening tell(const TroubleEvent& event) const {
        return {.agent = name(event.agent), .text = std::string{name_of(event.trouble)}};
    }

    const World& world_;
    const Names& names_;
    const Viewfinder& viewfinder_;
    std::vector<Happening> all_;
};

} // namespace

std::vector<Happening> happenings_of(const World& world, const Names& names, const Viewfinder& viewfinder) {
    const Events events = world.events();
    Chronicler chronicler{world, names, viewfinder};
    chronicler.add("wave_ended", events.wave_ends);
    chronicler.add("wave_started", events.wave_starts);
    chronicler.add("spawned", events.spawns);
    chronicler.add("noise", world.perception().noises());
    chronicler.add("suspected", events.suspicions);
    chronicler.add("seen", events.sightings);
    chronicler.add("heard", events.hearings);
    chronicler.add("felt", events.feelings);
    chronicler.add("lost", events.losses);
    chronicler.add("forgot", events.forgettings);
    chronicler.add("state", events.states);
    chronicler.add("log", events.logs);
    chronicler.add("fault", events.faults);
    chronicler.add("task", events.tasks);
    chronicler.add("entered_link", events.link_entries);
    chronicler.add("arrived", events.arrivals);
    chronicler.add("dead_end", events.dead_ends);
    chronicler.add("blocked", events.blockages);
    chronicler.add("stuck", events.stuck);
    chronicler.add("teleported", events.teleports);
    chronicler.add("revived", events.revivals);
    chronicler.add("move", events.combat.moves);
    chronicler.add("notify", events.combat.notifies);
    chronicler.add("deflected", events.combat.blocks);
    chronicler.add("evaded", events.combat.evasions);
    chronicler.add("shot", events.combat.shots);
    chronicler.add("impact", events.combat.impacts);
    chronicler.add("affected", events.combat.dosings);
    chronicler.add("hit", events.combat.hits);
    chronicler.add("died", events.combat.deaths);
    chronicler.add("picked_up", events.combat.takings);
    chronicler.add("left_trigger", events.trigger_exits);
    chronicler.add("entered_trigger", events.trigger_entries);
    chronicler.add("announced", events.announcements);
    chronicler.add("notice", events.notices);
    chronicler.add("", events.social);
    chronicler.add("detail", events.details);
    chronicler.add("trouble", events.troubles);
    return chronicler.take();
}

} // namespace troupe::inspect
