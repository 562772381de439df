#include "app/desktop/workspace/draft_file.h"

#include "core/model/change/digest.h"

#include <QDataStream>
#include <QIODevice>

namespace leto {
namespace {

// A draft holds text that no text format can, such as half a surrogate pair, so the file is binary.
constexpr QByteArrayView DraftMagic("LETODRAFT\n");
constexpr quint32 DraftVersion = 4;
/// From format 4 on, the digest of all that precedes it ends the file.
constexpr qsizetype DraftChecksumSize = 32;
constexpr auto DraftStreamVersion = QDataStream::Qt_6_0;

/// Format 2 lacks the last two, and a document's form. Format 1 also lacks the two for secrets.
enum RowFlag : quint8 {
    HasBase = 1,
    HasOwnItem = 2,
    IsDeleted = 4,
    IsMoved = 8,
    SecretBase = 16,
    SecretItem = 32,
    HasPaths = 64,
    HasFollowedKey = 128
};

QDataStream &operator<<(QDataStream &stream, std::string_view text)
{
    return stream.writeBytes(text.data(), static_cast<uint>(text.size()));
}

QDataStream &operator>>(QDataStream &stream, std::string &text)
{
    QByteArray bytes;
    stream >> bytes;
    text = bytes.toStdString();
    return stream;
}

template<typename Enum>
Enum readName(QDataStream &stream)
{
    std::string name;
    stream >> name;
    const auto value = fromName<Enum>(name);
    if (!value)
        stream.setStatus(QDataStream::ReadCorruptData);
    return value.value_or(Enum{});
}

void writeDraftItem(QDataStream &stream, const Item &item, bool withPath)
{
    stream << item.key << item.value.encoded() << item.comment << nameOf(item.type);
    if (withPath)
        stream << item.path.str();
}

ItemPtr readDraftItem(QDataStream &stream, bool secret, bool withPath)
{
    Item item;
    std::string value;
    stream >> item.key >> value >> item.comment;
    item.type = readName<ValueType>(stream);
    std::string path;
    if (withPath)
        stream >> path;
    item.path = std::move(path);
    item.value = Value::decode(std::move(value), secret);
    return makeItem(std::move(item));
}

void writeRow(QDataStream &stream, const SavedRow &row)
{
    const RowContent &content = row.content;
    const bool hasOwnItem = !sameItem(content.base, content.item);
    const bool hasOwnSecret = hasOwnItem && content.item->isSecret();
    const bool hasPaths = !content.item->path.empty() || (content.base && !content.base->path.empty());
    stream << static_cast<quint8>(
        (content.base ? HasBase : 0) | (hasOwnItem ? HasOwnItem : 0) | (content.deleted ? IsDeleted : 0)
        | (row.moved ? IsMoved : 0) | (content.base && content.base->isSecret() ? SecretBase : 0)
        | (hasOwnSecret ? SecretItem : 0) | (hasPaths ? HasPaths : 0) | (row.followed ? HasFollowedKey : 0));
    if (content.base)
        writeDraftItem(stream, *content.base, hasPaths);
    if (hasOwnItem)
        writeDraftItem(stream, *content.item, hasPaths);
    if (hasOwnSecret)
        stream << row.sealedFault;
    if (content.base && content.base->isSecret())
        stream << static_cast<qint64>(row.baseRelease);
    if (row.followed)
        stream << row.followed->has_value() << row.followed->value_or(std::string());
}

SavedRow readRow(QDataStream &stream)
{
    quint8 flags = 0;
    stream >> flags;
    const bool hasPaths = (flags & HasPaths) != 0;
    RowContent content;
    content.base = (flags & HasBase) != 0 ? readDraftItem(stream, (flags & SecretBase) != 0, hasPaths) : nullptr;
    content.item =
        (flags & HasOwnItem) != 0 ? readDraftItem(stream, (flags & SecretItem) != 0, hasPaths) : content.base;
    QString sealedFault;
    if ((flags & SecretItem) != 0)
        stream >> sealedFault;
    qint64 baseRelease = 0;
    if (content.base && content.base->isSecret())
        stream >> baseRelease;
    FollowedKey followed;
    if ((flags & HasFollowedKey) != 0) {
        bool isSet = false;
        std::string key;
        stream >> isSet >> key;
        followed.emplace(isSet ? std::optional(std::move(key)) : std::nullopt);
    }
    content.deleted = (flags & IsDeleted) != 0;
    if (!content.item || (content.deleted && !content.base))
        stream.setStatus(QDataStream::ReadCorruptData);
    return {std::move(content), (flags & IsMoved) != 0, sealedFault, baseRelease, std::move(followed)};
}

} // namespace

QByteArray encodeDraft(const DraftFile &draft)
{
    QByteArray bytes = DraftMagic.toByteArray();
    QDataStream stream(&bytes, QIODevice::Append);
    stream.setVersion(DraftStreamVersion);
    const Address &address = draft.address;
    stream << DraftVersion << draft.location << draft.storeId << draft.namespaceId << address.app << address.env
           << address.cluster << address.name << static_cast<qint64>(draft.saved.time_since_epoch().count())
           << nameOf(draft.origin) << draft.attempt.changeId << draft.attempt.fingerprint << draft.text.before
           << draft.text.after << static_cast<quint32>(draft.rows.size());
    for (const SavedRow &row : draft.rows)
        writeRow(stream, row);
    stream << draft.form.isChosen;
    return bytes.append(digest({bytes.constData(), static_cast<std::size_t>(bytes.size())}));
}

Result<DraftFile> decodeDraft(const QByteArray &bytes)
{
    if (!bytes.startsWith(DraftMagic))
        return fail(ErrorKind::Invalid, QObject::tr("The file is not a draft"));
    QDataStream stream(bytes);
    stream.setVersion(DraftStreamVersion);
    stream.skipRawData(DraftMagic.size());
    quint32 version = 0;
    stream >> version;
    const qsizetype size = version < 4 ? bytes.size() : std::max<qsizetype>(bytes.size() - DraftChecksumSize, 0);
    if (version >= 4 && digest({bytes.constData(), static_cast<std::size_t>(size)}) != bytes.sliced(size).toStdString())
        return fail(ErrorKind::Invalid, QObject::tr("The draft is damaged"));
    if (version > DraftVersion)
        return fail(ErrorKind::Invalid, QObject::tr("The draft was saved by a newer Leto (format %1)"), version);

    DraftFile draft;
    Address &address = draft.address;
    qint64 saved = 0;
    quint32 count = 0;
    stream >> draft.location >> draft.storeId >> draft.namespaceId >> address.app >> address.env >> address.cluster
        >> address.name >> saved;
    draft.saved = Time(Time::duration(saved));
    draft.origin = readName<Origin>(stream);
    stream >> draft.attempt.changeId >> draft.attempt.fingerprint >> draft.text.before >> draft.text.after >> count;
    while (draft.rows.size() < count && stream.status() == QDataStream::Ok)
        draft.rows.push_back(readRow(stream));
    if (version >= 3)
        stream >> draft.form.isChosen;
    if (stream.status() != QDataStream::Ok || stream.device()->pos() != size || !Address::parse(address.toString()))
        return fail(ErrorKind::Invalid, QObject::tr("The draft is damaged"));
    return draft;
}

} // namespace leto
