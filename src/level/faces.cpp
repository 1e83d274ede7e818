// Cuts a face into triangles, by clipping ears.
#include "faces.h"

namespace troupe::level {
namespace {

class Face {
public:
    Face(const std::vector<Vec3>& vertices, std::span<const std::uint32_t> corners)
        : vertices_(vertices), corners_(corners.begin(), corners.end()) {
        for (std::size_t i = 2; i < size(); ++i) normal_ = normal_ + cross(at(i - 1) - at(0), at(i) - at(0));
        for (std::size_t i = 0; i < size(); ++i) {
            if (turn(at(i), at(i + 1), at(i + 2)) < 0) dents_.push_back(at(i + 1));
        }
    }

    std::size_t size() const { return corners_.size(); }
    std::uint32_t corner(std::size_t i) const { return corners_[i % size()]; }
    bool is_convex() const { return dents_.empty(); }
    void remove(std::size_t i) { corners_.erase(corners_.begin() + static_cast<std::ptrdiff_t>(i % size())); }

    /// Whether the triangle from corner `i` on lies inside the face.
    bool starts_ear(std::size_t i) const {
        const Vec3 a = at(i);
        const Vec3 b = at(i + 1);
        const Vec3 c = at(i + 2);
        return turn(a, b, c) >= 0 && std::ranges::none_of(dents_, [&](Vec3 p) {
                   return p != a && p != b && p != c && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0;
               });
    }

private:
    Vec3 at(std::size_t i) const { return vertices_[corner(i)]; }
    float turn(Vec3 a, Vec3 b, Vec3 c) const { return dot(cross(b - a, c - a), normal_); }

    const std::vector<Vec3>& vertices_;
    std::vector<std::uint32_t> corners_;
    Vec3 normal_{};
    std::vector<Vec3> dents_;
};

} // namespace

void add_face(Geometry& geometry, std::span<const std::uint32_t> corners) {
    std::vector<std::uint32_t>& indices = geometry.indices;
    if (corners.size() == 3) {
        indices.insert(indices.end(), corners.begin(), corners.end());
        return;
    }
    Face face{geometry.vertices, corners};
    // A face that crosses itself runs out of ears; what is left of it becomes a fan.
    for (std::size_t i = 0, misses = 0; !face.is_convex() && face.size() > 3 && misses < face.size();) {
        if (face.starts_ear(i)) {
            indices.insert(indices.end(), {face.corner(i), face.corner(i + 1), face.corner(i + 2)});
            face.remove(i + 1);
            misses = 0;
        } else {
            ++misses;
        }
        i = (i + 1) % face.size();
    }
    for (std::size_t i = 2; i < face.size(); ++i) {
        indices.insert(indices.end(), {face.corner(0), face.corner(i - 1), face.corner(i)});
    }
}

} // namespace troupe::level
