#include "core/formats/plan/plan.h"
#include "core/model/time_text.h"
#include "core/text/encoding.h"
#include "core/text/json_reader.h"

#include <charconv>

namespace leto {
namespace {

/// The containers of a plan.
enum class PlanPart {
    Outside,
    Plan,
    Sets,
    Set,
    Entries,
    Entry,
    State,
    Gray,
    Audience,
    Rule,
    Texts,
    Form,
    Reviews,
    Review,
    Remarks,
    Remark
};

enum class PlanField {
    // clang-format off
    Version, Id, Title, Description, Author, Origin, Store, Sets,
    Address, NamespaceId, SetAction, BaseRelease, BaseItemCount, ReleaseEmpty, Entries,
    EntryAction, Key, Base, Wanted, After, RenamedFrom, Note,
    Value, Comment, Type, Secret, Path,
    Form, IsChosen, LayersByKey,
    Gray, GrayAction, GrayBase, Audience, App, Ips, Labels, Percent, LabelPercent,
    Reviews, Reviewer, ReviewTime, Fingerprint, Remarks, RemarkAddress, RemarkKey, Rejects, RemarkNote,
    // clang-format on
};

struct PlanMember {
    std::string_view name;
    PlanField field;
    JsonToken token = JsonToken::String;
    bool isRequired = false;
};

std::span<const PlanMember> membersOfPart(PlanPart part)
{
    using enum JsonToken;
    using Field = PlanField;
    static constexpr auto OfPlan = std::to_array<PlanMember>({
        {"letoplan", Field::Version, Number, true},
        {"id", Field::Id, String, true},
        {"title", Field::Title},
        {"description", Field::Description},
        {"author", Field::Author},
        {"origin", Field::Origin},
        {"store", Field::Store},
        {"reviews", Field::Reviews, BeginArray},
        {"namespaces", Field::Sets, BeginArray, true},
    });
    static constexpr auto OfSet = std::to_array<PlanMember>({
        {"address", Field::Address, String, true},
        {"id", Field::NamespaceId},
        {"action", Field::SetAction, String, true},
        {"baseRelease", Field::BaseRelease, Number},
        {"baseItemCount", Field::BaseItemCount, Number},
        {"releaseEmpty", Field::ReleaseEmpty, Boolean},
        {"gray", Field::Gray, BeginObject},
        {"form", Field::Form, BeginObject},
        {"entries", Field::Entries, BeginArray, true},
    });
    static constexpr auto OfEntry = std::to_array<PlanMember>({
        {"action", Field::EntryAction, String, true},
        {"key", Field::Key, String, true},
        {"base", Field::Base, BeginObject},
        {"wanted", Field::Wanted, BeginObject},
        {"after", Field::After},
        {"renamedFrom", Field::RenamedFrom},
        {"note", Field::Note},
    });
    static constexpr auto OfState = std::to_array<PlanMember>({
        {"value", Field::Value, String, true},
        {"comment", Field::Comment},
        {"type", Field::Type},
        {"secret", Field::Secret, Boolean},
        {"path", Field::Path},
    });
    static constexpr auto OfReview = std::to_array<PlanMember>({
        {"reviewer", Field::Reviewer, String, true},
        {"time", Field::ReviewTime, String, true},
        {"fingerprint", Field::Fingerprint},
        {"remarks", Field::Remarks, BeginArray},
    });
    static constexpr auto OfRemark = std::to_array<PlanMember>({
        {"address", Field::RemarkAddress, String, true},
        {"key", Field::RemarkKey},
        {"rejects", Field::Rejects, Boolean, true},
        {"note", Field::RemarkNote},
    });
    static constexpr auto OfForm = std::to_array<PlanMember>({
        {"isChosen", Field::IsChosen, Boolean},
        {"layersByKey", Field::LayersByKey, Boolean},
    });
    static constexpr auto OfGray = std::to_array<PlanMember>({
        {"action", Field::GrayAction, String, true},
        {"base", Field::GrayBase, Number},
        {"audience", Field::Audience, BeginArray},
    });
    static constexpr auto OfRule = std::to_array<PlanMember>({
        {"app", Field::App},
        {"ips", Field::Ips, BeginArray},
        {"labels", Field::Labels, BeginArray},
        {"percent", Field::Percent, Number},
        {"labelPercent", Field::LabelPercent, Number},
    });
    switch (part) {
    case PlanPart::Plan:
        return OfPlan;
    case PlanPart::Set:
        return OfSet;
    case PlanPart::Entry:
        return OfEntry;
    case PlanPart::State:
        return OfState;
    case PlanPart::Gray:
        return OfGray;
    case PlanPart::Rule:
        return OfRule;
    case PlanPart::Form:
        return OfForm;
    case PlanPart::Review:
        return OfReview;
    case PlanPart::Remark:
        return OfRemark;
    default:
        return {};
    }
}

Failure wrongPlanType(const PlanMember &member)
{
    const QString pattern = member.token == JsonToken::String ? QObject::tr("%1 must be a string")
        : member.token == JsonToken::Number                   ? QObject::tr("%1 must be a whole number, not negative")
        : member.token == JsonToken::Boolean                  ? QObject::tr("%1 must be true or false")
        : member.token == JsonToken::BeginArray               ? QObject::tr("%1 must be an array")
                                                              : QObject::tr("%1 must be an object");
    return fail(ErrorKind::Invalid, pattern, inQuotes(member.name));
}

/// The members in which a plan spells out the kind of a set.
struct KindParts {
    NamespaceAction action = NamespaceAction::Edit;
    bool releaseEmpty = false;
    std::optional<GrayAction> gray{};
    Revision grayBase = 0;
    Audience audience{};

    Result<> giveTo(ItemChangeSet &set)
    {
        if (gray && action != NamespaceAction::Edit)
            return fail(ErrorKind::Invalid, QObject::tr("A gray change needs a namespace that exists already"));
        if (!gray)
            set.kind = kindOf(action);
        else if (gray == GrayAction::Send)
            set.kind = kind::SendGray{grayBase, std::move(audience)};
        else
            set.kind = gray == GrayAction::End ? SetKind(kind::EndGray{grayBase}) : kind::TrimGray{grayBase};
        if (releaseEmpty && !set.setReleasesEmpty(true))
            return fail(ErrorKind::Invalid, QObject::tr("This step on %1 cannot make an empty release"),
                        set.address.toString());
        return {};
    }
};

class PlanReader final : public JsonHandler {
public:
    Result<> handle(JsonToken token, std::string_view text) override
    {
        if (token == JsonToken::Key)
            return readName(text);
        if (token == JsonToken::End)
            return close();
        if (m_part == PlanPart::Outside || m_part == PlanPart::Sets || m_part == PlanPart::Entries
            || m_part == PlanPart::Audience || m_part == PlanPart::Reviews || m_part == PlanPart::Remarks)
            return openElement(token);
        if (m_part == PlanPart::Texts)
            return readListedText(token, text);
        if (token != m_member->token)
            return wrongPlanType(*m_member);
        if (m_member->field == PlanField::Gray) {
            m_kindParts.gray.emplace();
            return enter(PlanPart::Gray);
        }
        if (m_member->field == PlanField::Form)
            return enter(PlanPart::Form);
        if (m_member->field == PlanField::Reviews)
            return enter(PlanPart::Reviews);
        if (token == JsonToken::BeginObject) {
            m_state = ((m_member->field == PlanField::Base ? m_base : m_wanted) = std::make_shared<Item>()).get();
            m_isSecret = false;
        }
        if (token == JsonToken::BeginObject || token == JsonToken::BeginArray)
            return descend();
        return readScalar(text);
    }

    Change take() { return std::move(m_change); }

private:
    /// A namespace can be replaced whole by one change, with a delete and a create for each item.
    static constexpr std::size_t MostEntries = 2 * limits::Items;
    static constexpr std::size_t MostSets = 100'000;

    static std::uint64_t bitOf(const PlanMember &member)
    {
        return std::uint64_t{1} << static_cast<unsigned>(member.field);
    }
    std::uint64_t &seen() { return m_seen.at(static_cast<std::size_t>(m_part)); }
    ItemChangeSet &set() { return m_change.sets.back(); }
    Entry &entry() { return set().entries.back(); }

    Review &review() { return m_change.reviews.back(); }
    Remark &remark() { return review().remarks.back(); }
    AudienceRule &rule() { return m_kindParts.audience.back(); }

    Result<> descend() { return enter(static_cast<PlanPart>(static_cast<int>(m_part) + 1)); }

    Result<> enter(PlanPart part)
    {
        m_part = part;
        seen() = 0;
        return {};
    }

    Result<> countAudiencePart()
    {
        if (++m_audienceParts > MostSets)
            return fail(ErrorKind::Invalid, QObject::tr("The audiences have more parts than the limit of %1"),
                        MostSets);
        return {};
    }

    Result<> readListedText(JsonToken token, std::string_view text)
    {
        if (token != JsonToken::String)
            return fail(ErrorKind::Invalid, QObject::tr("%1 must hold only strings"), inQuotes(m_member->name));
        (m_member->field == PlanField::Ips ? rule().ips : rule().labels).emplace_back(text);
        return countAudiencePart();
    }

    Result<> readName(std::string_view name)
    {
        const auto members = membersOfPart(m_part);
        const auto found = std::ranges::find(members, name, &PlanMember::name);
        if (found == members.end())
            return fail(ErrorKind::Invalid, QObject::tr("A plan has no member %1 here"), inQuotes(name));
        if (seen() & bitOf(*found))
            return fail(ErrorKind::Invalid, QObject::tr("The member %1 appears twice"), inQuotes(name));
        seen() |= bitOf(*found);
        m_member = &*found;
        return {};
    }

    Result<> openElement(JsonToken token)
    {
        if (token != JsonToken::BeginObject)
            return fail(ErrorKind::Invalid, QObject::tr("A plan has an object here"));
        if (m_part == PlanPart::Sets) {
            if (m_change.sets.size() == MostSets)
                return fail(ErrorKind::Invalid, QObject::tr("There are more namespaces than the limit of %1"),
                            MostSets);
            m_change.sets.emplace_back();
        } else if (m_part == PlanPart::Entries) {
            if (++m_entryCount > MostEntries)
                return fail(ErrorKind::Invalid, QObject::tr("There are more entries than the limit of %1"),
                            MostEntries);
            set().entries.emplace_back();
        } else if (m_part == PlanPart::Audience) {
            LETO_CHECK(countAudiencePart());
            m_kindParts.audience.emplace_back();
        } else if (m_part == PlanPart::Reviews || m_part == PlanPart::Remarks) {
            if (++m_reviewParts > MostEntries)
                return fail(ErrorKind::Invalid, QObject::tr("There are more remarks than the limit of %1"),
                            MostEntries);
            if (m_part == PlanPart::Reviews)
                m_change.reviews.emplace_back();
            else
                review().remarks.emplace_back();
        }
        return descend();
    }

    Result<> close()
    {
        for (const PlanMember &member : membersOfPart(m_part)) {
            if (member.isRequired && !(seen() & bitOf(member)))
                return fail(ErrorKind::Invalid, QObject::tr("The member %1 is missing"), inQuotes(member.name));
        }
        if (m_part == PlanPart::Entry)
            LETO_CHECK(finishEntry());
        else if (m_part == PlanPart::State)
            m_state->value = Value::decode(std::move(m_value), m_isSecret);
        else if (m_part == PlanPart::Set)
            LETO_CHECK(std::exchange(m_kindParts, {}).giveTo(set()));
        const bool isDetailOfSet = m_part == PlanPart::Gray || m_part == PlanPart::Form;
        if (m_part == PlanPart::Reviews)
            m_part = PlanPart::Plan;
        else
            m_part = isDetailOfSet ? PlanPart::Set : static_cast<PlanPart>(static_cast<int>(m_part) - 1);
        return {};
    }

    Result<> finishEntry()
    {
        if (bool(m_base) != (m_kind != EntryKind::Create) || bool(m_wanted) != (m_kind != EntryKind::Delete))
            return fail(ErrorKind::Invalid,
                        QObject::tr("The entry for %1 does not fit its action: a create has \"wanted\", a delete has "
                                    "\"base\", and an update has both"),
                        inQuotes(m_key));
        if (m_base && m_wanted)
            m_base->key = m_key;
        (m_wanted ? m_wanted : m_base)->key = std::move(m_key);
        entry().base = std::move(m_base);
        entry().wanted = std::move(m_wanted);
        return {};
    }

    Result<> readScalar(std::string_view text)
    {
        switch (m_member->field) {
        case PlanField::Version:
            return text.size() == 1 && text[0] >= '1' && text[0] <= '0' + PlanVersion
                ? Result<>()
                : fail(ErrorKind::Invalid, QObject::tr("%1 is not a plan version"), inQuotes(text));
        case PlanField::Origin:
            return readWord(m_change.origin, text);
        case PlanField::Address:
        case PlanField::RemarkAddress: {
            LETO_TRY(address, Address::parse(text));
            (m_part == PlanPart::Set ? set().address : remark().address) = std::move(address);
            return {};
        }
        case PlanField::ReviewTime: {
            LETO_TRY(time, parsePastTime(text, {}));
            review().time = time;
            return {};
        }
        case PlanField::Rejects:
            remark().rejects = text == "true";
            return {};
        case PlanField::SetAction:
            return readWord(m_kindParts.action, text);
        case PlanField::BaseRelease:
            return readCount(set().baseRelease, text);
        case PlanField::BaseItemCount:
            return readCount(set().baseItemCount, text);
        case PlanField::ReleaseEmpty:
            m_kindParts.releaseEmpty = text == "true";
            return {};
        case PlanField::IsChosen:
            set().form.isChosen = text == "true";
            return {};
        case PlanField::LayersByKey:
            set().form.layersByKey = text == "true";
            return {};
        case PlanField::EntryAction:
            return readWord(m_kind, text);
        case PlanField::Type:
            return readWord(m_state->type, text);
        case PlanField::Secret:
            m_isSecret = text == "true";
            return {};
        case PlanField::GrayAction:
            return readWord(m_kindParts.gray.emplace(), text);
        case PlanField::GrayBase:
            return readCount(m_kindParts.grayBase, text);
        case PlanField::Percent:
            return readCount(rule().percent, text);
        case PlanField::LabelPercent:
            return readCount(rule().labelPercent, text);
        case PlanField::RenamedFrom:
            entry().renamedFrom = std::string(text);
            return {};
        case PlanField::Note:
            entry().note = std::string(text);
            return {};
        case PlanField::Path:
            m_state->path = std::string(text);
            return {};
        default:
            textField() = std::string(text);
            return {};
        }
    }

    std::string &textField()
    {
        switch (m_member->field) {
        case PlanField::Id:
            return m_change.id;
        case PlanField::Title:
            return m_change.title;
        case PlanField::Description:
            return m_change.description;
        case PlanField::Author:
            return m_change.author;
        case PlanField::Store:
            return m_change.storeId;
        case PlanField::NamespaceId:
            return set().namespaceId;
        case PlanField::After:
            return entry().after.emplace();
        case PlanField::Value:
            return m_value;
        case PlanField::Comment:
            return m_state->comment;
        case PlanField::App:
            return rule().app;
        case PlanField::Reviewer:
            return review().reviewer;
        case PlanField::Fingerprint:
            return review().fingerprint;
        case PlanField::RemarkKey:
            return remark().key;
        case PlanField::RemarkNote:
            return remark().note;
        default:
            return m_key;
        }
    }

    template<typename Enum>
    Result<> readWord(Enum &target, std::string_view text) const
    {
        const auto &words = EnumNames<Enum>::values;
        const auto found = std::ranges::find(words, text);
        if (found == words.end())
            return fail(ErrorKind::Invalid, QObject::tr("%1 cannot be %2"), inQuotes(m_member->name), inQuotes(text));
        target = static_cast<Enum>(found - words.begin());
        return {};
    }

    Result<> readCount(std::integral auto &target, std::string_view text) const
    {
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), target);
        if (text.starts_with('-') || error != std::errc() || end != text.data() + text.size())
            return wrongPlanType(*m_member);
        return {};
    }

    Change m_change;
    /// Each part has one parent, so this is the whole stack.
    PlanPart m_part = PlanPart::Outside;
    std::array<std::uint64_t, 16> m_seen{};
    const PlanMember *m_member = nullptr;
    std::size_t m_entryCount = 0;
    std::size_t m_audienceParts = 0;
    std::size_t m_reviewParts = 0;

    KindParts m_kindParts;

    // The entry being read. Its members may come in any order.
    EntryKind m_kind = EntryKind::Create;
    std::string m_key;
    std::shared_ptr<Item> m_base;
    std::shared_ptr<Item> m_wanted;
    Item *m_state = nullptr;
    std::string m_value;
    bool m_isSecret = false;
};

/// Finds the version in a plan that could not be read: a newer one may differ in any way before it gives its version.
class PlanVersionProbe final : public JsonHandler {
public:
    Result<> handle(JsonToken token, std::string_view text) override
    {
        if (m_isNext) {
            std::from_chars(text.data(), text.data() + text.size(), version);
            return Failure(Error{});
        }
        m_depth += token == JsonToken::BeginObject || token == JsonToken::BeginArray;
        m_depth -= token == JsonToken::End;
        m_isNext = m_depth == 1 && token == JsonToken::Key && text == "letoplan";
        return {};
    }

    bool hasFoundMember() const { return m_isNext; }

    std::int64_t version = 0;

private:
    int m_depth = 0;
    bool m_isNext = false;
};

} // namespace

Result<Change> readPlan(std::string_view bytes)
{
    if (bytes.size() > limits::FileBytes)
        return fail(ErrorKind::Invalid, QObject::tr("The plan is larger than the limit of %1 MiB"),
                    limits::FileBytes / limits::MiB);
    bytes = withoutUtf8Mark(bytes);
    PlanReader reader;
    const auto fault = readJson(bytes, JsonDialect::Strict, reader);
    if (!fault)
        return reader.take();

    PlanVersionProbe probe;
    readJson(bytes, JsonDialect::Strict, probe);
    if (probe.version > PlanVersion)
        return fail(ErrorKind::Invalid,
                    QObject::tr("The plan has version %1, from a newer Leto. This one reads up to version %2"),
                    probe.version, PlanVersion);
    if (!probe.hasFoundMember())
        return failAt(QObject::tr("This is not a plan"), failAt(*fault).value());
    return failAt(*fault);
}

} // namespace leto
