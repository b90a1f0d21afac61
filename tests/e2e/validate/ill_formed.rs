//! Each way in which XML 1.0 and its namespaces can be broken. A `§` marks where the fault is
//! reported, and is not part of the document.

use std::process::Command;

use super::reader::WELL_FORMED;
use super::{read, trickle};
use crate::support::Sandbox;

/// Documents, and words of their messages.
const ILL_FORMED: &[(&str, &str)] = &[
    // The document as a whole.
    ("§", "no root"),
    ("<!-- only -->\n§", "no root"),
    ("<a>\n<b/>§", "end tag of `a` from line 1"),
    ("<a/>§<b/>", "second"),
    ("§text<a/>", "before the root"),
    ("<a/>\n §text", "after the root"),
    ("<a/>§&#32;", "outside the root"),
    ("§<![CDATA[ ]]><a/>", "outside the root"),
    ("<a/>§</a>", "ends no element"),
    ("<a><b>§</a></b>", "end tag of `b`"),
    ("<a>§</A>", "`</A>`"),
    ("<a>§</ a>", "end tag of `a`"),
    ("<a>§</a b='c'>", "end tag of `a`"),
    ("<p:a xmlns:p='u' xmlns:q='u'>§</q:a>", "`p:a`"),
    // Tags.
    ("<§>", "a name"),
    ("<§ a/>", "a name"),
    ("<§1a/>", "a name"),
    ("<§-a/>", "a name"),
    ("<a§$/>", "found `$`"),
    ("<é§×/>", "found `×`"),
    ("<a §/ >", "found `/`"),
    ("§<a", "does not end"),
    ("§<a b='c/>", "closing quote"),
    ("<a b§/>", "`=`"),
    ("<a b=§c/>", "quotes"),
    ("<a §1='c'/>", "a name"),
    ("<a b='c'§d='e'/>", "a space"),
    ("<a b='é\n§<'/>", "&lt;"),
    ("<a b='1' §b='1'/>", "twice"),
    (
        "<a a='' b='' c='' d='' e='' f='' g='' h='' i='' j='' k='' l='' §c=''/>",
        "`c` is given twice",
    ),
    // Characters and references.
    ("<a>x§]]></a>", "]]>"),
    ("<a>]§]]></a>", "]]>"),
    ("<a>\r\n\r§\u{1}</a>", "U+0001"),
    ("<a b='§\0'/>", "U+0000"),
    ("<a><!--§\u{B}--></a>", "U+000B"),
    ("<a><![CDATA[§\u{FFFE}]]></a>", "U+FFFE"),
    ("<a>]§\u{FFFF}</a>", "U+FFFF"),
    ("<a>x §& y</a>", "&amp;"),
    ("<a>§&amp</a>", "&amp;"),
    ("<a>§&;</a>", "&amp;"),
    ("<a>§&a b;</a>", "&amp;"),
    ("<a b='§&'/>", "&amp;"),
    ("<a>§&nbsp;</a>", "`nbsp` is not declared"),
    ("<a b='x§&c;'/>", "`c` is not declared"),
    ("<a>§&#0;</a>", "`&#0;`"),
    ("<a>§&#xD800;</a>", "does not allow"),
    ("<a>§&#x110000;</a>", "does not allow"),
    ("<a>§&#99999999999;</a>", "does not allow"),
    ("<a b='§&#xFFFF;'/>", "does not allow"),
    ("<a>§&#X41;</a>", "is written as"),
    ("<a>§&#+65;</a>", "is written as"),
    ("<a>§&#x;</a>", "is written as"),
    // Comments, sections and instructions.
    ("<a><!-- x §-- y --></a>", "`--`"),
    ("<a><!-- x §---></a>", "`--`"),
    ("<a>§<!--></a>", "-->"),
    ("<a>§<!- x --></a>", "<!--"),
    ("<a>§<![CDATA[x</a>", "]]>"),
    ("<a>§<![cdata[x]]></a>", "<![CDATA["),
    ("<a>§<!x></a>", "<!--"),
    ("<a>§<?p </a>", "?>"),
    ("<a>§<?></a>", "?>"),
    ("<a><?§ p?></a>", "a name"),
    ("<a><?p§$?></a>", "a space"),
    ("<a>§<?XML x?></a>", "very start"),
    // The declaration.
    (" §<?xml version='1.0'?><a/>", "very start"),
    (
        "<?xml version='1.0'?>§<?xml version='1.0'?><a/>",
        "very start",
    ),
    ("§<?xml?><a/>", "version"),
    ("<?xml §encoding='UTF-8'?><a/>", "`version`"),
    ("<?xml version='§2.0'?><a/>", "`2.0`"),
    ("<?xml version='1.0'§encoding='UTF-8'?><a/>", "`?>`"),
    ("<?xml version='1.0' standalone='§maybe'?><a/>", "`maybe`"),
    (
        "<?xml version='1.0' standalone='no' §encoding='UTF-8'?><a/>",
        "`?>`",
    ),
    ("§<?xml version='1.0' encoding='klingon'?><a/>", "`klingon`"),
    // Namespaces.
    ("<§p:a/>", "`p` is not declared"),
    ("<a §p:b=''/>", "`p` is not declared"),
    ("<a><b xmlns:p='u'/><§p:c/></a>", "`p` is not declared"),
    ("<§xmlns:a/>", "`xmlns` is not declared"),
    ("<§a:b:c xmlns:a='u'/>", "prefix:name"),
    ("<§:a/>", "prefix:name"),
    ("<§a: xmlns:a='u'/>", "prefix:name"),
    ("<§a:1 xmlns:a='u'/>", "prefix:name"),
    ("<a §xmlns:='u'/>", "prefix:name"),
    ("<a §xmlns:p=''/>", "nothing"),
    ("<a xmlns:p='u' §xmlns:p='u'/>", "twice"),
    ("<a xmlns='' §xmlns=''/>", "twice"),
    (
        "<a xmlns:p='u' xmlns:q='u' p:b='' §q:b=''/>",
        "`{u}b` is given twice",
    ),
    ("<a §xmlns:xml='u'/>", "each other"),
    (
        "<a §xmlns:p='http://www.w3.org/XML/1998/namespace'/>",
        "each other",
    ),
    (
        "<a §xmlns='http://www.w3.org/XML/1998/namespace'/>",
        "each other",
    ),
    ("<a §xmlns:xmlns='u'/>", "can be declared"),
    (
        "<a §xmlns='http://www.w3.org/2000/xmlns/'/>",
        "can be declared",
    ),
    ("<a><?§p:q?></a>", "colon"),
    ("<!DOCTYPE a [<!ENTITY §p:q ''>]><a/>", "colon"),
    // The DTD.
    ("§<!doctype a><a/>", "<!DOCTYPE"),
    ("§<!DOCTYPE><a/>", "no name"),
    ("§<!DOCTYPE a [<a/>", "DOCTYPE"),
    ("<!DOCTYPE a>§<!DOCTYPE a><a/>", "only once"),
    ("<a>§<!DOCTYPE a></a>", "before the root"),
    ("<!DOCTYPE a §'u'><a/>", "`SYSTEM`"),
    ("<!DOCTYPE a PUBLIC 'p'§><a/>", "a space"),
    ("<!DOCTYPE a PUBLIC '§{' 'u'><a/>", "public identifier"),
    ("<!DOCTYPE a [§text]><a/>", "<!ELEMENT"),
    ("<!DOCTYPE a [<!ELEMENT a (b,c§|d)>]><a/>", "`)`"),
    ("<!DOCTYPE a [<!ELEMENT a (§)>]><a/>", "a name"),
    ("<!DOCTYPE a [<!ELEMENT a (#PCDATA|b§)>]><a/>", "`)*`"),
    ("<!DOCTYPE a [<!ATTLIST a b §TEXT #IMPLIED>]><a/>", "type"),
    ("<!DOCTYPE a [<!ATTLIST a b CDATA§>]><a/>", "a space"),
    ("<!DOCTYPE a [<!ATTLIST a b CDATA '§<'>]><a/>", "&lt;"),
    (
        "<!DOCTYPE a [<!ATTLIST a b CDATA '§&e;'><!ENTITY e ''>]><a/>",
        "not declared",
    ),
    (
        "<!DOCTYPE a [<!ATTLIST a p:b CDATA ''>]>§<a/>",
        "`p` is not declared",
    ),
    ("<!DOCTYPE a [<!ENTITY e '§&'>]><a/>", "&amp;"),
    (
        "<!DOCTYPE a [<!ENTITY % p 'x'><!ENTITY e '§%p;'>]><a/>",
        "`%`",
    ),
    ("<!DOCTYPE a [§%p;]><a/>", "not declared"),
    ("<!DOCTYPE a [<!ENTITY % p '&#37;p;'>§%p;]><a/>", "itself"),
    (
        "<!DOCTYPE a [<!ENTITY % p SYSTEM 'u' §NDATA n>]><a/>",
        "`>`",
    ),
    // Entities.
    (
        "<!DOCTYPE a [<!ENTITY e '&f;'><!ENTITY f '&e;'>]><a>§&e;</a>",
        "itself",
    ),
    ("<!DOCTYPE a [<!ENTITY e '&e;'>]><a b='§&e;'/>", "itself"),
    (
        "<!DOCTYPE a [<!ENTITY e '<b>'>]><a>§&e;</b></a>",
        "entity ends before",
    ),
    (
        "<!DOCTYPE a [<!ENTITY e '</a><a>'>]><a>§&e;</a>",
        "in an entity",
    ),
    (
        "<!DOCTYPE a [<!ENTITY e '<b'>]><a>§&e;/></a>",
        "does not end",
    ),
    ("<!DOCTYPE a [<!ENTITY e '&#38;'>]><a>§&e;amp;</a>", "&amp;"),
    ("<!DOCTYPE a [<!ENTITY e '<b c=d/>'>]><a>§&e;</a>", "quotes"),
    ("<!DOCTYPE a [<!ENTITY e '&#60;'>]><a b='§&e;'/>", "&lt;"),
    ("<!DOCTYPE a [<!ENTITY e '<a/>'>]>§&e;", "outside the root"),
    (
        "<!DOCTYPE a [<!ENTITY e SYSTEM 'u'>]><a b='§&e;'/>",
        "external",
    ),
    (
        "<!DOCTYPE a [<!NOTATION n SYSTEM 'n'><!ENTITY e SYSTEM 'u' NDATA n>]><a>§&e;</a>",
        "unparsed",
    ),
];

/// The document, and the line and column of its mark.
fn unmark(marked: &str) -> (String, (u64, u64)) {
    let before = marked
        .split_once('§')
        .unwrap()
        .0
        .replace("\r\n", "\n")
        .replace('\r', "\n");
    let column = before.rsplit('\n').next().unwrap().chars().count() + 1;
    (
        marked.replace('§', ""),
        (before.split('\n').count() as u64, column as u64),
    )
}

#[test]
fn each_is_refused_at_its_fault() {
    let mut wrong = Vec::new();
    for (marked, words) in ILL_FORMED {
        let (document, position) = unmark(marked);
        match read(document.as_bytes()) {
            Err(refusal)
                if refusal.position == position
                    && refusal.message.contains(words)
                    && !refusal.is_limit => {}
            other => wrong.push(format!("{marked:?}: {other:?}")),
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

/// The reader's first read is large, so a comment takes the faults past it.
#[test]
fn faults_are_found_wherever_the_input_is_cut() {
    for (marked, words) in ILL_FORMED
        .iter()
        .filter(|(marked, _)| !marked.contains("<?xml"))
    {
        let (document, position) = unmark(&format!("<!--{}-->{marked}", "x".repeat(32 << 10)));
        let refusal = read(trickle(document.as_bytes())).expect_err(marked);
        assert!(
            refusal.position == position && refusal.message.contains(words),
            "{marked:?}: {refusal:?}"
        );
    }
}

#[test]
#[ignore = "needs xmllint"]
fn xmllint_gives_the_same_verdicts() {
    let ill_formed = ILL_FORMED
        .iter()
        .map(|(marked, _)| (unmark(marked).0, false));
    let well_formed = WELL_FORMED
        .iter()
        .map(|&(document, _)| (document.to_owned(), true));
    let sandbox = Sandbox::new();
    let mut wrong = Vec::new();
    for (document, is_well_formed) in ill_formed.chain(well_formed) {
        let file = sandbox.write("a.xml", &document).path("a.xml");
        let output = Command::new("xmllint")
            .args(["--noout", "--nonet"])
            .arg(file)
            .output()
            .unwrap();
        // It exits with 0 after an error in namespaces.
        let said = String::from_utf8_lossy(&output.stderr);
        if is_well_formed != (output.status.success() && !said.contains("namespace error")) {
            wrong.push(format!("{document:?}: {said}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
