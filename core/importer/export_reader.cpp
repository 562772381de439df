#include "core/importer/export_reader.h"

#include "core/client/apollo/link.h"
#include "core/formats/apollo_file.h"
#include "core/formats/files.h"
#include "core/formats/json/json.h"
#include "core/importer/archive.h"
#include "core/model/change/diff.h"
#include "core/text/characters.h"
#include "core/text/encoding.h"
#include "core/wire/decode.h"

#include <QFileInfo>

#include <map>
#include <set>

namespace leto::importer {
namespace {

constexpr std::size_t MetadataBytes = limits::MiB;

/// From 2.0 on a file is a list of items. Before, it was properties or the document's own text.
enum class Form { Items, Text };

Form formOf(const Address &address, std::string_view text)
{
    text = trimmed(text, " \t\r\n");
    const bool isItems = address.documentKind()
        ? text == "[]" || !refuseApolloExport(text)
        : text.starts_with('[') || !refuseApolloExport(text) || text.find('=') == std::string_view::npos;
    return isItems || text.empty() ? Form::Items : Form::Text;
}

Result<ApolloFile> readExportedText(const Address &address, std::string text)
{
    if (address.documentKind())
        return text.empty() ? ApolloFile() : ApolloFile{{{{std::string(DocumentKey), std::move(text)}}}};
    // Comment lines and empty ones have the empty key.
    for (const std::string_view line : {"\n=\n", "\n=\r\n"}) {
        if (const std::size_t at = ('\n' + text).find(line); at != std::string::npos)
            text.erase(at, line.size() - 1);
    }
    LETO_TRY(source, readItems(text, Format::Properties));
    return ApolloFile{{std::move(source.items)}};
}

Result<> addExported(Extract &extract, const Address &address, std::string text, Form form)
{
    // Apollo writes "[]" for no keys. Taking a failed download for that would delete them all.
    if (form == Form::Items && !address.documentKind() && text.find('[') == std::string::npos)
        return fail(ErrorKind::Invalid, QObject::tr("This is not a list of items as Apollo exports it"));
    LETO_TRY(file, form == Form::Items ? readApolloFile(text) : readExportedText(address, std::move(text)));
    for (Notice &notice : file.source.notices)
        extract.remarks.push_back({address.toString(), std::move(notice.message)});
    if (file.commentLines > 0)
        extract.remarks.push_back({address.toString(), commentLinesMessage(file.commentLines)});
    Incoming &incoming = extract.namespaces.emplace_back(Incoming{address});
    for (SourceItem &item : file.source.items)
        incoming.items.put({overlay(nullptr, std::move(item)), nullptr});
    return {};
}

/// Of .../ENV/APP+CLUSTER+NAMESPACE, whatever folders lie above.
std::optional<Address> addressOfFile(const QStringList &path)
{
    const QStringList names = path.last().split(u'+');
    if (path.size() < 2 || names.size() != 3)
        return std::nullopt;
    const QString name = names[2].endsWith(u".properties") ? names[2].section(u'.', 0, -2) : names[2];
    const Result<Address> address =
        Address::parse(toUtf8(QStringList{names[0], path[path.size() - 2], names[1], name}.join(u'/')));
    return address ? std::optional(*address) : std::nullopt;
}

ImportRemark remarkOnTextForm()
{
    return {
        {},
        QObject::tr(
            "Before 2.0, an export has no comments, types or order, and still has keys whose deletion is unreleased")};
}

/// Reads the files of one archive.
class PackedReader {
public:
    PackedReader(const Scope &scope, const Watch &watch, std::string_view encoding)
        : m_scope(scope), m_watch(watch), m_encoding(encoding)
    {
    }

    Result<Extract> read(const std::vector<PackedFile> &files)
    {
        for (const PackedFile &file : files) {
            if (const Result<> sorted = sort(file); !sorted)
                return Failure(sorted.error());
        }
        if (m_addresses.empty())
            return fail(ErrorKind::Invalid, QObject::tr("It holds no namespace as Apollo exports them"));
        noteWhatIsMissing();
        LETO_TRY(form, findForm());
        if (form == Form::Text)
            m_extract.remarks.push_back(remarkOnTextForm());
        for (std::size_t i = 0; i < m_wanted.size() && m_watch.step(ImportStage::Reading, i, m_wanted.size()); ++i) {
            const auto &[address, file] = m_wanted[i];
            const Result<std::string> bytes = file->read();
            if (!bytes)
                return failAt(printable(file->path), bytes.error());
            Result<std::string> text = decodeText(*bytes, m_encoding);
            if (const Result<> added =
                    text ? addExported(m_extract, address, std::move(*text), form) : Failure(text.error());
                !added)
                m_extract.remarks.push_back(
                    {address.toString(), fill(QObject::tr("Not imported: %1"), added.error().message), true});
            else if (const auto owner = m_owners.find(folded(address.name)); owner != m_owners.end())
                m_extract.namespaces.back().owner = owner->second;
        }
        return std::move(m_extract);
    }

private:
    Result<> sort(const PackedFile &file)
    {
        constexpr QStringView ClusterSuffix = u".cluster.metadata";
        const QStringList path = toQString(file.path).split(u'/');
        const auto above = [&](qsizetype levels) { return toUtf8(path.value(path.size() - 1 - levels)); };
        // Hidden files are what a Mac adds when it packs a folder again.
        if (path.last().startsWith(u'.'))
            return {};
        if (path.last() == u"app.metadata") {
            m_described.push_back({{above(1)}});
        } else if (path.last().endsWith(ClusterSuffix)) {
            m_described.push_back({{above(2), above(1), toUtf8(path.last().chopped(ClusterSuffix.size()))}});
        } else if (file.path.ends_with(".appnamespace.metadata")) {
            m_tellsOwners = true;
            if (auto noted = noteIfPublic(file); !noted)
                return failAt(printable(file.path), noted.error());
        } else if (const std::optional<Address> address = addressOfFile(path); !address) {
            m_extract.remarks.push_back(
                {{},
                 fill(QObject::tr("%1 is not named as Apollo names a namespace, and is left out"), file.path),
                 true});
        } else if (!m_addresses.insert(folded(address->toString())).second) {
            return fail(ErrorKind::Invalid, QObject::tr("The export holds %1 more than once"), address->toString());
        } else if (m_scope.contains(*address)) {
            m_wanted.emplace_back(*address, &file);
        }
        return {};
    }

    Result<> noteIfPublic(const PackedFile &file)
    {
        if (file.size > MetadataBytes)
            return fail(ErrorKind::Invalid, QObject::tr("A namespace's description is larger than the limit of %1 MiB"),
                        MetadataBytes / limits::MiB);
        LETO_TRY(bytes, file.read());
        LETO_TRY(text, decodeText(bytes, m_encoding));
        const portal::Json metadata = wire::parseJson(text).value_or(portal::Json());
        const std::string name = portal::textOf(metadata, "name");
        const std::string app = portal::textOf(metadata, "appId");
        if (!validateName(name) || !validateName(app))
            return fail(ErrorKind::Invalid, QObject::tr("This is not a namespace's description as Apollo exports it"));
        if (portal::flagOf(metadata, "isPublic"))
            m_owners[folded(name)] = app;
        return {};
    }

    /// Apollo goes on with an export when it has failed to read a part.
    void noteWhatIsMissing()
    {
        for (const Scope &place : m_described) {
            const std::string prefix = folded(place.toString()) + '/';
            const auto next = m_addresses.lower_bound(prefix);
            if ((m_scope.covers(place) || place.covers(m_scope))
                && (next == m_addresses.end() || !next->starts_with(prefix)))
                m_extract.remarks.push_back(
                    {place.toString(),
                     QObject::tr("Not imported: the export describes it, and has none of its namespaces"), true});
        }
        if (!m_tellsOwners)
            m_extract.remarks.push_back({{}, QObject::tr("This export does not tell which namespaces are public")});
    }

    /// One form holds for the whole archive, since a JSON document alone could be either.
    Result<Form> findForm() const
    {
        if (m_tellsOwners || !m_described.empty())
            return Form::Items;
        for (const auto &[address, file] : m_wanted) {
            const Result<std::string> bytes = file->read();
            if (!bytes)
                return failAt(printable(file->path), bytes.error());
            const std::string text = decodeText(*bytes, m_encoding).value_or("");
            if (!refuseApolloExport(text))
                return Form::Items;
            if (formOf(address, text) == Form::Text)
                return Form::Text;
        }
        return Form::Items;
    }

    const Scope &m_scope;
    const Watch &m_watch;
    std::string_view m_encoding;
    Extract m_extract;
    /// By folded name.
    std::map<std::string, std::string> m_owners;
    bool m_tellsOwners = false;
    /// The apps and clusters that have a metadata file.
    std::vector<Scope> m_described;
    /// Folded.
    std::set<std::string> m_addresses;
    std::vector<std::pair<Address, const PackedFile *>> m_wanted;
};

Result<Extract> readBytes(std::string_view bytes, const ApolloSource &source, const Scope &scope, const Watch &watch)
{
    if (isZip(bytes) && source.address)
        return fail(ErrorKind::Invalid, QObject::tr("An archive names its own namespaces, so it takes no address"));
    if (isZip(bytes))
        return readExportedZip(bytes, scope, watch, source.encoding);
    Extract extract;
    const Address address = source.address.value_or(Address());
    LETO_TRY(text, decodeText(bytes, source.encoding));
    const Form form = formOf(address, text);
    LETO_CHECK(addExported(extract, address, std::move(text), form));
    if (form == Form::Text)
        extract.remarks.push_back(remarkOnTextForm());
    if (!source.address)
        return fail(ErrorKind::Invalid,
                    QObject::tr("The file of one namespace does not name its app. Give the address to import it to"));
    return extract;
}

} // namespace

Result<Extract> readExportedZip(std::string_view bytes, const Scope &scope, const Watch &watch,
                                std::string_view encoding)
{
    LETO_TRY(files, listZip(bytes));
    return PackedReader(scope, watch, encoding).read(files);
}

Result<Extract> readExport(const ApolloSource &source, const Scope &scope, const Watch &watch)
{
    Result<Extract> extract;
    if (QFileInfo(source.location).isDir()) {
        LETO_TRY(files, listFolder(source.location));
        extract = PackedReader(scope, watch, source.encoding).read(files);
    } else {
        LETO_TRY(bytes, readFile(source.location));
        extract = readBytes(bytes, source, scope, watch);
    }
    if (!extract)
        return failAt(displayPath(source.location), extract.error());
    extract->remarks.push_back(
        {{},
         QObject::tr(
             "An export holds no history, gray branches, access keys or permissions, and does not tell what has "
             "been released. The owners and descriptions of apps and namespaces are left out")});
    return extract;
}

} // namespace leto::importer
