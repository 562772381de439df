#include "app/desktop/review/line_pairs.h"

namespace leto {

std::vector<LinePair> pairLines(std::string_view before, std::string_view after, std::size_t context)
{
    std::vector<LinePair> pairs;
    // The first removed line that has nothing beside it yet.
    std::size_t unpaired = 0;
    for (DiffLine &line : diffLines(before, after, context)) {
        switch (line.kind) {
        case DiffLine::Kind::Removed:
            pairs.push_back({.before = {line.oldNumber, line.text, std::move(line.marks)}, .differs = true});
            break;
        case DiffLine::Kind::Added:
            if (unpaired == pairs.size())
                pairs.push_back({.differs = true});
            pairs[unpaired++].after = {line.newNumber, line.text, std::move(line.marks)};
            break;
        case DiffLine::Kind::Same:
        case DiffLine::Kind::Gap:
            pairs.push_back({{line.oldNumber, line.text}, {line.newNumber, line.text}, false, line.hidden});
            unpaired = pairs.size();
            break;
        }
    }
    return pairs;
}

} // namespace leto
