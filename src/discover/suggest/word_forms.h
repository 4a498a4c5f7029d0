#pragma once

#include <functional>
#include <string_view>

// The ways in which a word that no list has may still be meant. All words are in lower case.
namespace rewright::discover::vocabulary {

using WordTest = std::function<bool(std::string_view)>;

/// Whether one is the British spelling and the other the American.
bool are_regional_spellings(std::string_view a, std::string_view b);

/// A stem and an ending, joined by the usual rules: "callees", "prefetched".
bool is_inflected(std::string_view word, const WordTest& is_stem);
/// Whether `typed` is `meant` with its ending joined on wrongly: "stoped", "copyed", "useing".
bool has_slip_before_ending(std::string_view typed, std::string_view meant);

/// A prefix of English and a stem: "unmapped".
bool has_prefix(std::string_view word, const WordTest& is_stem);
/// A letter or two in front of a stem, as names have: "nsamples".
bool has_tag(std::string_view word, const WordTest& is_stem);
/// Two stems, or a stem and a particle: "readback", "followon".
bool is_compound(std::string_view word, const WordTest& is_stem);

}  // namespace rewright::discover::vocabulary
