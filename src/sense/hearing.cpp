// The spreading and muffling of noises.
#include "hearing.h"

#include <troupe/core/random.h>

#include <algorithm>

namespace troupe::sense {
namespace {

// The share of its range that a noise keeps behind a wall.
constexpr float muffled_range = 0.5f;
// A sound starts this far above its noise's position, or the floor and every step would muffle it.
constexpr Vec3 sound_origin{0, 1, 0};

bool audible(const Noise& noise) { return noise.range > 0 && std::isfinite(noise.range) && is_finite(noise.position); }

} // namespace

bool Hearing::Sound::carries_through_walls() const { return faintness <= square(muffled_range); }

bool Hearing::Sound::matters_less_than(const Sound& other) const {
    return attitude != other.attitude ? attitude < other.attitude : faintness > other.faintness;
}

void Hearing::reserve(std::size_t members) {
    for (auto* list : {&noises_, &spread_}) make_room(*list, (2 * members) + 16);
    make_room(sounds_, members);
    if (!sectors.empty()) make_room(flooders_, members);
}

void Hearing::queue(const Noise& noise) {
    if (audible(noise)) noises_.push_back(noise);
}

bool Hearing::valid() const { return std::ranges::all_of(noises_, audible); }

std::size_t Hearing::gather(const Members& members, const MemberGrid& grid, Tick now, std::size_t ray_budget,
                            RayBatch& rays) {
    if (silent()) return 0;
    sounds_.assign(members.size(), {});
    float best_hearing = 0;
    for (const Sensor& sensor : members.sensors) best_hearing = std::max(best_hearing, sensor.def.hearing);
    if (best_hearing == 0) return 0;
    flooders_.clear();
    for (std::uint32_t slot = 0; slot < members.size() && !sectors.empty(); ++slot) {
        const SensesDef& def = members.sensors[slot].def;
        const bool is_meant = def.floods_from > 0 && def.hearing > 0;
        if (const std::uint32_t sector = is_meant ? sectors.at(members.bodies[slot].pose.position) : Sectors::none;
            sector != Sectors::none)
            flooders_.emplace_back(slot, sector);
    }
    for (std::uint32_t index = 0; index < noises_.size(); ++index) spread(index, members, grid, best_hearing);

    // A different listener is served first in every step, so that a short budget does not always fail the same ones.
    const std::uint32_t first = Random{static_cast<std::uint64_t>(now)}.below(members.size());
    std::size_t unchecked = 0;
    for (std::uint32_t turn = 0; turn < members.size(); ++turn) {
        const std::uint32_t listener = (first + turn) % members.size();
        for (Sound& sound : sounds_[listener]) {
            if (sound.carries_through_walls()) continue;
            if (ray_budget == 0) {
                ++unchecked;
                continue;
            }
            --ray_budget;
            sound.ray = rays.add(members.eye(listener), noises_[sound.noise].position + sound_origin);
        }
    }
    return unchecked;
}

void Hearing::spread(std::uint32_t noise_index, const Members& members, const MemberGrid& grid, float best_hearing) {
    Noise& noise = noises_[noise_index];
    const std::uint32_t source = members.slots.find(noise.source);
    if (source == SlotMap::none) noise.source = {};
    const float widest = std::min(noise.range * best_hearing, 1e9f);
    const std::uint32_t sector = flooders_.empty() ? Sectors::none : sectors.at(noise.position);
    if (sector != Sectors::none) flood(noise_index, sector, members);

    grid.for_each_near(noise.position, widest, [&](const MemberGrid::Entry& listener, float distance_squared) {
        const Sensor& sensor = members.sensors[listener.slot];
        const float reach_squared = square(noise.range * sensor.def.hearing);
        if (listener.slot == source || reach_squared == 0 || distance_squared > reach_squared) return;
        const bool goes_by_sectors =
            sector != Sectors::none && noise.range >= sensor.def.floods_from &&
            std::ranges::binary_search(flooders_, listener.slot, {}, &std::pair<std::uint32_t, std::uint32_t>::first);
        if (!goes_by_sectors) tell(listener.slot, noise_index, distance_squared / reach_squared, members);
    });
}

void Hearing::flood(std::uint32_t noise_index, std::uint32_t from, const Members& members) {
    const Noise& noise = noises_[noise_index];
    bool has_flooded = false;
    for (const auto& [listener, sector] : flooders_) {
        if (noise.range < members.sensors[listener].def.floods_from || members.id(listener) == noise.source) continue;
        if (!std::exchange(has_flooded, true)) sectors.flood(from);
        // Nearer is clearer, but none is so faint that a wall would stop it.
        const float metres = distance(noise.position, members.bodies[listener].pose.position);
        if (sectors.is_flooded(sector))
            tell(listener, noise_index, square(muffled_range * metres / (metres + noise.range)), members);
    }
}

void Hearing::tell(std::uint32_t listener, std::uint32_t noise_index, float faintness, const Members& members) {
    const Noise& noise = noises_[noise_index];
    // Anybody could have made a noise that has no source.
    const Attitude attitude =
        noise.source ? members.attitude(listener, members.slots.find(noise.source)) : Attitude::hostile;
    if (members.sensors[listener].notices(attitude) || noise.meaning != 0)
        offer(sounds_[listener], {.noise = noise_index, .faintness = faintness, .attitude = attitude});
}

void Hearing::offer(Sounds& sounds, const Sound& sound) {
    if (sounds.full()) {
        if (!sounds[0].matters_less_than(sound)) return;
        sounds.erase(sounds.begin());
    }
    sounds.push_back(sound);
    for (std::size_t place = sounds.size() - 1; place > 0 && sound.matters_less_than(sounds[place - 1]); --place) {
        std::swap(sounds[place], sounds[place - 1]);
    }
}

void Hearing::take_doubtful(FunctionRef<void(std::uint32_t, const Noise&, Attitude, std::uint32_t)> take) {
    for (std::uint32_t listener = 0; !silent() && listener < sounds_.size(); ++listener) {
        for (Sound& sound : sounds_[listener]) {
            if (sound.ray != Sound::no_ray)
                take(listener, noises_[sound.noise], sound.attitude, std::exchange(sound.ray, Sound::no_ray));
        }
    }
}

void Hearing::settle(std::uint32_t listener, const RayBatch& rays, MemoryUpdate& update) const {
    if (!reaches(listener)) return;
    for (const Sound& sound : sounds_[listener]) {
        const bool in_the_open = sound.ray != Sound::no_ray && !rays.blocked(sound.ray);
        if (in_the_open || sound.carries_through_walls()) update.hear(noises_[sound.noise], sound.attitude);
    }
}

} // namespace troupe::sense
