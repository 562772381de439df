#include "core/client/git/key_counts.h"

#include "core/formats/files.h"
#include "core/model/change/digest.h"

namespace leto::git {
namespace {

/// Fewer files than this are quicker to parse than the kept counts are to read.
constexpr std::size_t FewFiles = 20;

std::string countKeyOf(const File &file)
{
    return std::string(file.blob()) + std::string(file.path.substr(file.path.rfind('.')));
}

} // namespace

QString KeyCounts::path() const
{
    return m_repository.settings().copy + "/leto-counts-1-"
        + toQString(digest(toUtf8(m_repository.settings().location)));
}

void KeyCounts::load()
{
    const std::string text = readFile(path()).value_or("");
    for (std::string_view rest = text; !rest.empty();) {
        std::string_view line = takePart(rest, '\n');
        const std::string_view key = takePart(line, ' ');
        m_counts.emplace(key, QByteArrayView(line).toULongLong());
    }
}

void KeyCounts::save(const Tree &tree) const
{
    std::string text;
    for (const File &file : tree.files()) {
        if (const auto found = m_counts.find(countKeyOf(file)); found != m_counts.end())
            text += found->first + ' ' + std::to_string(found->second) + '\n';
    }
    // Without it, the next start is only slower.
    std::ignore = writeFile(path(), text);
}

Result<> KeyCounts::fillIn(const Tree &tree, std::span<NamespaceInfo> namespaces)
{
    constexpr std::size_t Batch = 100;
    const std::scoped_lock lock(m_mutex);
    if (namespaces.size() >= FewFiles && !std::exchange(m_isLoaded, true))
        load();
    std::vector<const File *> uncounted;
    for (const NamespaceInfo &info : namespaces) {
        if (const File *file = tree.find(info.id); !m_counts.contains(countKeyOf(*file)))
            uncounted.push_back(file);
    }
    for (std::span rest(uncounted); !rest.empty();) {
        LETO_TRY(texts, m_repository.textsOf(rest.first(std::min(Batch, rest.size()))));
        for (std::size_t i = 0; i < texts.size(); ++i) {
            const Result<NamespaceState> state = foreign::stateOfText(rest[i]->info, texts[i]);
            m_counts[countKeyOf(*rest[i])] = state ? state->info.itemCount : 0;
        }
        rest = rest.subspan(texts.size());
    }
    for (NamespaceInfo &info : namespaces)
        info.itemCount = m_counts.at(countKeyOf(*tree.find(info.id)));
    if (uncounted.size() >= FewFiles)
        save(tree);
    return {};
}

} // namespace leto::git
