#include "core/model/change/digest.h"

#include <QStringList>

#include <sodium.h>

namespace leto {
namespace {

class Blake2b {
public:
    explicit Blake2b(int size) : m_size(size)
    {
        // Initialising selects the fastest implementation for this processor.
        [[maybe_unused]] static const int initialised = sodium_init();
        crypto_generichash_init(&m_state, nullptr, 0, m_size);
    }

    void add(std::string_view bytes)
    {
        crypto_generichash_update(&m_state, reinterpret_cast<const unsigned char *>(bytes.data()), bytes.size());
    }

    std::string finish()
    {
        QByteArray hash(m_size, 0);
        crypto_generichash_final(&m_state, reinterpret_cast<unsigned char *>(hash.data()), m_size);
        return hash.toHex().toStdString();
    }

private:
    crypto_generichash_state m_state{};
    int m_size;
};

/// Each field is preceded by its length, so no two changes give the same bytes.
void appendField(std::string &bytes, std::string_view field)
{
    bytes += std::to_string(field.size());
    bytes += ':';
    bytes += field;
}

void appendState(std::string &bytes, const ItemPtr &item)
{
    if (item && !item->path.empty()) {
        appendField(bytes, "path");
        appendField(bytes, item->path);
    }
    if (item && item->isSecret())
        appendField(bytes, "secret");
    appendField(bytes, item ? nameOf(item->type) : "");
    if (item) {
        appendField(bytes, item->value.encoded());
        appendField(bytes, item->comment);
    }
}

void appendList(std::string &bytes, const std::vector<std::string> &list)
{
    appendField(bytes, std::to_string(list.size()));
    for (const std::string &field : list)
        appendField(bytes, field);
}

void appendGray(std::string &bytes, GrayAction action, const ItemChangeSet &set)
{
    appendField(bytes, nameOf(action));
    appendField(bytes, std::to_string(set.grayBase()));
    appendField(bytes, std::to_string(set.audience().size()));
    for (const AudienceRule &rule : set.audience()) {
        appendField(bytes, rule.app);
        appendList(bytes, rule.ips);
        appendList(bytes, rule.labels);
        // A rule with no share of labels keeps the fingerprint that stored plans and approvals have for it.
        appendField(bytes,
                    std::to_string(rule.percent)
                        + (rule.labelPercent == 0 ? "" : ' ' + std::to_string(rule.labelPercent)));
    }
}

} // namespace

std::string digest(std::string_view bytes)
{
    Blake2b hash(16);
    hash.add(bytes);
    return hash.finish();
}

std::string digestOfPieces(const ByteSource &source)
{
    Blake2b hash(16);
    source([&hash](std::string_view piece) { hash.add(piece); });
    return hash.finish();
}

std::string fingerprint(const Change &change)
{
    Blake2b hash(32);
    std::string bytes;
    appendField(bytes, change.storeId);
    for (const ItemChangeSet &set : change.sets) {
        appendField(bytes, folded(set.address.toString()));
        appendField(bytes, set.namespaceId);
        appendField(bytes, nameOf(set.action()));
        appendField(bytes, set.action() == NamespaceAction::Delete ? std::to_string(set.baseRelease) : "");
        appendField(bytes, set.releasesEmpty() ? "empty" : "");
        if (set.form.isChosen)
            appendField(bytes, "chosen");
        if (set.form.layersByKey)
            appendField(bytes, "layers");
        if (const auto gray = set.grayAction())
            appendGray(bytes, *gray, set);
        appendField(bytes, std::to_string(set.entries.size()));
        for (const Entry &entry : set.entries) {
            appendField(bytes, entry.key());
            appendState(bytes, entry.base);
            appendState(bytes, entry.wanted);
            appendField(bytes, entry.after ? '>' + *entry.after : "");
            hash.add(bytes);
            bytes.clear();
        }
    }
    hash.add(bytes);
    return hash.finish();
}

QString shortFingerprint(std::string_view fingerprint)
{
    QStringList groups;
    for (std::size_t i = 0; i < std::min<std::size_t>(20, fingerprint.size()); i += 4)
        groups.append(printable(fingerprint.substr(i, 4)));
    return groups.join(u'-');
}

} // namespace leto
