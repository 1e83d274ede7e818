// Names and attitudes of factions.
#include <troupe/core/archive.h>
#include <troupe/sense/factions.h>

#include <algorithm>
#include <set>

namespace troupe::sense {

Factions::Factions(std::pmr::memory_resource* memory) : names_(1, memory), rows_(1, memory) {}

FactionId Factions::add(std::string_view name) {
    if (const auto known = find(name)) return *known;
    names_.emplace_back(name);
    rows_.emplace_back();
    return static_cast<FactionId>(names_.size() - 1);
}

std::optional<FactionId> Factions::find(std::string_view name) const {
    const auto found = std::ranges::find(names_, name);
    if (found == names_.end()) return std::nullopt;
    return static_cast<FactionId>(found - names_.begin());
}

std::string_view Factions::name(FactionId faction) const {
    return contains(faction) ? names_[static_cast<std::size_t>(faction)] : std::string_view{};
}

bool Factions::set_attitude(FactionId faction, FactionId towards, Attitude attitude) {
    if (faction == FactionId::none || towards == FactionId::none) return false;
    if (!contains(faction) || !contains(towards)) return false;
    auto& row = rows_[static_cast<std::size_t>(faction)];
    const auto column = static_cast<std::size_t>(towards);
    while (row.size() <= column) row.push_back(usual(faction, static_cast<FactionId>(row.size())));
    row[column] = attitude;
    return true;
}

void Factions::save(Writer& writer) const {
    writer("names", names_);
    writer("attitudes", rows_);
}

void Factions::load(Reader& reader) {
    reader("names", names_);
    reader("attitudes", rows_);
    const std::set<std::string_view> distinct(names_.begin(), names_.end());
    const auto fits = [&](const auto& row) {
        return row.empty() || (row.size() <= names_.size() && row.front() == Attitude::neutral);
    };
    const bool named = !names_.empty() && names_.front().empty() && distinct.size() == names_.size();
    const bool consistent =
        named && rows_.size() == names_.size() && rows_.front().empty() && std::ranges::all_of(rows_, fits);
    if (!reader.require(consistent, "the factions are not consistent")) {
        *this = Factions{names_.get_allocator().resource()};
    }
}

} // namespace troupe::sense
