import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { fold, includesLoosely } from './fold.ts';
import { compareText } from './sort-key.ts';

const SEED = Number(process.env.NINEFOLD_TEST_SEED ?? 20260301);
const LATIN = 'abcdefghijklmnopqrstuvwxyz 1';

describe('text sorts as the collator of the locale has it', () => {
  it.each([
    ['en-US', `${LATIN}äéèøłßæœñçÉİ`],
    ['de-DE', `${LATIN}äöüßÄ`],
    ['de-u-co-phonebk', `${LATIN}äöüß`],
    ['sv-SE', `${LATIN}åäöéüæøÅ`],
    ['da-DK', 'aabez æøåØäö'],
    ['fi-FI', `${LATIN}åäöšž`],
    ['is-IS', `${LATIN}áðéíóúýþæö`],
    ['es-ES', `${LATIN}ñáéíóúüÑ`],
    ['tr-TR', `${LATIN}çğıöşüİIâî`],
    ['pl-PL', `${LATIN}ąćęłńóśźżŁ`],
    ['cs-CZ', 'acCdhHisz áčďěřšž'],
    ['hu-HU', 'acdglnostuyz áöőüű'],
    ['hr-HR', 'acdjlnz čćđšž'],
    ['et-EE', `${LATIN}šžõäöü`],
    ['lt-LT', `${LATIN}ąčęėįšųūž`],
    ['ro-RO', `${LATIN}ăâîșțşţ`],
    ['vi-VN', 'abdeo ăâđêôơưàảãáạầậặệợự'],
    ['ru-RU', 'абеёжийкяЁ'],
    ['uk-UA', 'агґдеєжиіїйкья'],
    ['el-GR', 'αάβεέσςωώΣ'],
    ['ja-JP', 'あかがカガきやゃャはばぱん'],
    ['ko-KR', '가각간나이인'],
    ['fa-IR', 'آابپتجچحژسکگلوهی'],
  ])('%s', (locale, letters) => {
    const word = fc.string({ unit: fc.constantFrom(...letters), minLength: 1, maxLength: 4 });
    const sorted = fc.sample(word, { seed: SEED, numRuns: 600 }).sort((a, b) => compareText(a, b, locale));
    const collator = new Intl.Collator(locale, { sensitivity: 'base' });
    expect(sorted.filter((one, index) => index > 0 && collator.compare(sorted[index - 1], one) > 0)).toEqual(
      [],
    );
  });

  it('with accents deciding only between equal letters, and case not at all', () => {
    const words = ['cote', 'coté', 'côte', 'côté', 'coteau', 'Muller', 'Müller', 'Mullers'];
    expect(words.toReversed().sort((a, b) => compareText(a, b, 'fr-FR'))).toEqual(words);
    expect(compareText('MÜLLER', 'mu\u0308ller', 'de-DE')).toBe(0);
  });
});

describe('a search', () => {
  it.each([
    ['en', 'Gießen', 'giessen', true],
    ['en', 'Łódź', 'LODZ', true],
    ['en', 'Cafe', 'café', true],
    ['en', 'O’Brien', "o'brien", true],
    ['en', 'Schiff\u00adfahrt', 'schifffahrt', true],
    ['el', 'ΟΔΟΣ', 'οδός', true],
    ['sv', 'Malmö', 'malmo', true],
    ['sv', 'FA\u030AR', 'får', true],
    ['sv', 'far på', 'får', false],
    ['es', 'ano', 'año', false],
    ['tr', 'IŞIK', 'ışık', true],
    ['tr', 'İstanbul', 'Istanbul', true],
    ['ru', 'ёлка', 'елка', true],
    ['ru', 'мои', 'мой', false],
    ['ja', 'ﾊﾟﾝ', 'ぱん', true],
    ['ja', 'バズ', 'バス', false],
    ['ko', '임', '이', false],
    ['hi', 'किताब', 'कताब', false],
  ])('in %s, of %s for %s: %s', (locale, text, typed, found) =>
    expect(includesLoosely(text, typed, locale)).toBe(found),
  );

  it('folds long text as it folds short text', () => {
    const phrase = 'Cafe\u0301 ﾊﾟﾝ 한글'.normalize('NFD');
    expect(fold(phrase.repeat(300))).toBe(fold(phrase).repeat(300));
  });
});
