#include <troupe/core/archive.h>
#include <troupe/core/describe.h>
#include <troupe/core/detail/growth.h>
#include <troupe/core/entities.h>
#include <troupe/society/relations.h>

#include <algorithm>
#include <array>

namespace troupe::society {
namespace {

constexpr std::size_t max_described = 32; // Each way.

/// The entities that a search has reached, in that order.
class Reached {
public:
    std::size_t size() const { return size_; }
    EntityId operator[](std::size_t place) const { return {indices_[place], generations_[place]}; }

    /// False if it is there already, or there is no more room.
    bool add(EntityId id) {
        if (size_ == Relations::max_search) return false;
        std::size_t bucket = (id.index * 2654435761U >> 16) % buckets_.size();
        for (; buckets_[bucket] != 0; bucket = (bucket + 1) % buckets_.size()) {
            if (indices_[buckets_[bucket] - 1] == id.index) return false;
        }
        indices_[size_] = id.index;
        generations_[size_] = id.generation;
        buckets_[bucket] = static_cast<std::uint16_t>(++size_);
        return true;
    }

private:
    std::size_t size_ = 0;
    std::array<std::uint16_t, 2 * Relations::max_search> buckets_{}; // A place, from 1.
    std::array<std::uint32_t, Relations::max_search> indices_{};
    std::array<std::uint32_t, Relations::max_search> generations_{};
};

} // namespace

Relations::Relations(std::pmr::memory_resource* memory)
    : edges_(memory), free_(memory), ends_(memory), names_(memory) {}

std::uint32_t Relations::find(EntityId from, Symbol name, EntityId to) const {
    std::uint32_t place = from.index < ends_.size() ? ends_[from.index].first_out : none;
    for (; place != none; place = edges_[place].next_out) {
        const Edge& edge = edges_[place];
        if (edge.from == from && edge.name == name && (!to || edge.to == to)) break;
    }
    return place;
}

// What points at that place in one of its two lists, or should.
std::uint32_t* Relations::slot_for(std::uint32_t place, bool is_in) {
    const Edge& edge = edges_[place];
    std::uint32_t* slot = is_in ? &ends_[edge.to.index].first_in : &ends_[edge.from.index].first_out;
    while (*slot != none && *slot > place) slot = is_in ? &edges_[*slot].next_in : &edges_[*slot].next_out;
    return slot;
}

void Relations::thread(std::uint32_t place) {
    Edge& edge = edges_[place];
    extend_to(ends_, std::max(edge.from.index, edge.to.index));
    edge.next_out = std::exchange(*slot_for(place, false), place);
    edge.next_in = std::exchange(*slot_for(place, true), place);
}

void Relations::erase(std::uint32_t place) {
    *slot_for(place, false) = edges_[place].next_out;
    *slot_for(place, true) = edges_[place].next_in;
    edges_[place] = {};
    free_.push_back(place);
}

void Relations::set(EntityId from, std::string_view name, EntityId to, float value) {
    const Symbol symbol = symbol_of(name);
    std::uint32_t place = find(from, symbol, to);
    if (place != none) {
        edges_[place].value = value;
        return;
    }
    names_.try_emplace(symbol, name);
    if (free_.empty()) {
        free_.push_back(static_cast<std::uint32_t>(edges_.size()));
        extend_to(edges_, free_.back());
    }
    place = free_.back();
    free_.pop_back();
    edges_[place] = {{from, to, symbol, value}};
    thread(place);
}

bool Relations::remove(EntityId from, Symbol name, EntityId to) {
    const std::size_t before = size();
    for (std::uint32_t place = find(from, name, to); place != none; place = find(from, name, to)) erase(place);
    return size() < before;
}

void Relations::remove_all(EntityId entity) {
    if (entity.index >= ends_.size()) return;
    while (ends_[entity.index].first_out != none) erase(ends_[entity.index].first_out);
    while (ends_[entity.index].first_in != none) erase(ends_[entity.index].first_in);
}

std::optional<float> Relations::value(EntityId from, Symbol name, EntityId to) const {
    const std::uint32_t place = to ? find(from, name, to) : none;
    return place != none ? std::optional{edges_[place].value} : std::nullopt;
}

EntityId Relations::target(EntityId from, Symbol name) const {
    const std::uint32_t place = find(from, name, {});
    return place != none ? edges_[place].to : EntityId{};
}

void Relations::for_each(EntityId entity, Way way, FunctionRef<void(EntityId, const Relation&)> visit) const {
    if (entity.index >= ends_.size()) return;
    std::uint32_t place = way.is_backwards ? ends_[entity.index].first_in : ends_[entity.index].first_out;
    while (place != none) {
        const Edge& edge = edges_[place];
        const auto [near, far] = way.is_backwards ? std::pair{edge.to, edge.from} : std::pair{edge.from, edge.to};
        if (near == entity && (way.name == Symbol::none || way.name == edge.name)) visit(far, edge);
        place = way.is_backwards ? edge.next_in : edge.next_out;
    }
}

void Relations::search(EntityId start, std::span<const Way> ways, int depth,
                       FunctionRef<bool(EntityId, const Relation&)> visit) const {
    Reached reached;
    reached.add(start);
    bool is_found = false;
    for (std::size_t next = 0; depth > 0 && !is_found && next < reached.size(); --depth) {
        for (const std::size_t end = reached.size(); next < end; ++next) {
            for (const Way way : ways) {
                for_each(reached[next], way, [&](EntityId other, const Relation& relation) {
                    if (reached.add(other) && visit(other, relation)) is_found = true;
                });
            }
        }
    }
}

std::string_view Relations::name(Symbol symbol) const {
    const auto found = names_.find(symbol);
    return found != names_.end() ? std::string_view{found->second} : std::string_view{};
}

void Relations::describe(EntityId entity, Describer& describer) const {
    for (const bool is_backwards : {false, true}) {
        std::vector<std::pair<std::string, EntityId>> rows;
        for_each(entity, {.is_backwards = is_backwards}, [&](EntityId other, const Relation& relation) {
            const std::string value = relation.value != 0 ? " (" + to_text(relation.value) + ")" : "";
            rows.emplace_back(std::string{name(relation.name)} + value, other);
        });
        if (rows.empty()) continue;
        describer.group(is_backwards ? "related_from" : "relations", [&] {
            for (const auto& [label, other] : std::span{rows}.first(std::min(rows.size(), max_described)))
                describer.add(label, other);
            if (rows.size() > max_described) describer("more", rows.size() - max_described);
        });
    }
}

void Relations::save(Writer& writer) const {
    std::vector<std::string_view> names;
    names.reserve(names_.size());
    for (const auto& [symbol, text] : names_) names.emplace_back(text);
    writer("names", names);
    writer("edges", edges_);
    writer("free", free_);
}

void Relations::load(Reader& reader, const Entities& entities) {
    std::vector<std::string> names;
    reader("names", names);
    reader("edges", edges_);
    reader("free", free_);
    for (const std::string& text : names) names_.try_emplace(symbol_of(text), text);
    std::vector<std::uint32_t> unused;
    for (std::uint32_t place = 0; place < edges_.size(); ++place) {
        const Edge& edge = edges_[place];
        if (!edge.from) {
            unused.push_back(place);
        } else if (reader.require(entities.alive(edge.from) && entities.alive(edge.to), "a relation has lost an end")) {
            thread(place);
        }
    }
    std::vector<std::uint32_t> listed{free_.begin(), free_.end()};
    std::ranges::sort(listed);
    reader.require(listed == unused, "its relations are damaged");
}

} // namespace troupe::society
