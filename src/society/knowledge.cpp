#include "names.h"

#include <troupe/core/archive.h>
#include <troupe/core/describe.h>
#include <troupe/core/validate.h>
#include <troupe/society/knowledge.h>

#include <functional>

namespace troupe::society {
namespace {

constexpr float same_incident = 30; // Seconds.
constexpr float longest_echo = 60;  // Seconds within which a cry must be noticed.

} // namespace

Knowledge::Knowledge(std::vector<DeedDef> deeds, std::pmr::memory_resource* memory)
    : deeds_(std::move(deeds)), incidents_(memory), cries_(memory), slots_(memory), known_(memory) {}

Result<void> Knowledge::check(std::span<const DeedDef> deeds) {
    for (const DeedDef& deed : deeds) {
        if (auto valid = validate(deed); !valid) return valid;
    }
    return check_names(deeds, "deed");
}

const DeedDef* Knowledge::find_deed(std::string_view name) const {
    const auto found = std::ranges::find(deeds_, name, &DeedDef::name);
    return found != deeds_.end() ? &*found : nullptr;
}

const Incident& Knowledge::commit(const DeedDef& deed, AgentId doer, AgentId victim, Vec3 place, const Clock& clock) {
    const auto number = static_cast<std::uint32_t>(&deed - deeds_.data());
    const auto is_the_same = [&](const Incident& old) {
        return old.deed == number && old.doer == doer && old.victim == victim &&
               clock.now - old.tick <= clock.ticks(same_incident);
    };
    const auto old = std::ranges::find_if(incidents_, is_the_same);
    Incident& incident =
        old != incidents_.end() ? *old : incidents_.emplace_back(Incident{++last_number_, number, doer, victim});
    incident.place = place;
    incident.tick = clock.now;
    return incident;
}

const Incident* Knowledge::incident(std::uint32_t number) const {
    const auto found = std::ranges::lower_bound(incidents_, number, {}, &Incident::number);
    return found != incidents_.end() && found->number == number ? &*found : nullptr;
}

bool Knowledge::judge(std::uint32_t incident, EntityId community) {
    const auto found = std::ranges::find(incidents_, incident, &Incident::number);
    if (found == incidents_.end() || found->judged_by.full() || std::ranges::count(found->judged_by, community) > 0)
        return false;
    found->judged_by.push_back(community);
    return true;
}

bool Knowledge::matters_less(const Information& one, const Information& other) const {
    const auto weight = [&](const Information& news) {
        return std::tuple{!news.is_dismissed, std::abs(deeds_[incident(news.incident)->deed].reputation),
                          news.incident};
    };
    return weight(one) < weight(other);
}

bool Knowledge::learn(AgentId agent, const Information& news) {
    if (incident(news.incident) == nullptr) return false;
    const Information fresh{news.incident, news.suspect, news.source, news.teller};
    if (Information* const old = find(agent, news.incident)) {
        // Its own eyes overrule what it has inferred or been told.
        const bool is_better =
            news.suspect && news.suspect != old->suspect && (!old->suspect || news.source == Source::seen);
        if (is_better) *old = fresh;
        return is_better;
    }
    if (!slots_.contains(agent)) {
        slots_.add(agent);
        known_.emplace_back();
    }
    Known& known = known_[slots_.find(agent)];
    if (known.full()) {
        Information* const least = std::ranges::min_element(known, std::bind_front(&Knowledge::matters_less, this));
        if (matters_less(fresh, *least)) return false;
        known.erase(least);
    }
    known.push_back(fresh);
    return true;
}

std::span<const Information> Knowledge::known_by(AgentId agent) const {
    const std::uint32_t slot = slots_.find(agent);
    return slot != SlotMap::none ? known_[slot] : std::span<const Information>{};
}

const Information* Knowledge::foremost(AgentId agent) const {
    const std::span<const Information> known = known_by(agent);
    const auto most = std::ranges::max_element(known, std::bind_front(&Knowledge::matters_less, this));
    return most != known.end() && !most->is_dismissed ? &*most : nullptr;
}

Information* Knowledge::find(AgentId agent, std::uint32_t incident) {
    if (!slots_.contains(agent)) return nullptr;
    Known& known = known_[slots_.find(agent)];
    Information* const found = std::ranges::find(known, incident, &Information::incident);
    return found != known.end() ? found : nullptr;
}

void Knowledge::remove(AgentId agent) {
    if (slots_.contains(agent)) remove_slot(slots_.remove(agent), known_);
}

std::uint32_t Knowledge::voice(const Information& news, const Clock& clock) {
    return cries_.emplace_back(Cry{++last_number_, news, clock.now + clock.ticks(longest_echo)}).meaning;
}

const Information* Knowledge::meant_by(std::uint32_t meaning) const {
    const auto found = std::ranges::lower_bound(cries_, meaning, {}, &Cry::meaning);
    return found != cries_.end() && found->meaning == meaning ? &found->news : nullptr;
}

void Knowledge::forget(const Clock& clock, FunctionRef<void(AgentId)> has_forgotten) {
    std::erase_if(cries_, [&](const Cry& cry) { return cry.until <= clock.now; });
    const auto is_past = [&](const Incident& one) {
        return one.tick + clock.ticks(deeds_[one.deed].memory) <= clock.now;
    };
    if (std::erase_if(incidents_, is_past) > 0) drop_unfounded(has_forgotten);
}

void Knowledge::drop_unfounded(FunctionRef<void(AgentId)> has_forgotten) {
    for (std::size_t slot = known_.size(); slot-- > 0;) {
        const AgentId agent = slots_.ids()[slot];
        Known& known = known_[slot];
        const auto gone =
            std::ranges::remove_if(known, [&](const Information& one) { return incident(one.incident) == nullptr; });
        known.resize(known.size() - gone.size());
        if (known.empty()) remove(agent);
        if (!gone.empty()) has_forgotten(agent);
    }
}

void Knowledge::describe(AgentId agent, Describer& describer) const {
    if (known_by(agent).empty()) return;
    describer.group("knows", [&] {
        for (const Information& news : known_by(agent)) {
            const Incident& event = *incident(news.incident);
            describer.group(deeds_[event.deed].name, [&] {
                describer("place", event.place);
                describer("tick", event.tick);
                read_fields(news, describer);
            });
        }
    });
}

void Knowledge::save(Writer& writer) const {
    writer.groups("deeds", deeds_.size(), [&](std::size_t number) { writer("name", deeds_[number].name); });
    writer("last_number", last_number_);
    writer("incidents", incidents_);
    writer("cries", cries_);
    slots_.save(writer);
    writer("known", known_);
}

void Knowledge::load(Reader& reader, const Entities& entities) {
    std::vector<DeedDef> saved;
    reader("deeds", saved);
    reader("last_number", last_number_);
    reader("incidents", incidents_);
    reader("cries", cries_);
    slots_.load(reader, entities);
    reader("known", known_);
    const auto is_sound = [&](const Incident& one) { return one.deed < saved.size() && is_finite(one.place); };
    const bool is_whole = known_.size() == slots_.size() && std::ranges::all_of(incidents_, is_sound) &&
                          std::ranges::is_sorted(incidents_, {}, &Incident::number) &&
                          std::ranges::is_sorted(cries_, {}, &Cry::meaning);
    if (!reader.require(is_whole, "what its agents know is damaged")) return;
    std::erase_if(incidents_, [&](const Incident& one) { return find_deed(saved[one.deed].name) == nullptr; });
    for (Incident& one : incidents_)
        one.deed = static_cast<std::uint32_t>(find_deed(saved[one.deed].name) - deeds_.data());
    drop_unfounded([](AgentId) {});
}

} // namespace troupe::society
