import { suggest } from '../../src/problems/catalog/suggest.ts';
import { keyword, keywords, text, toggle } from '../../src/values/kinds.ts';
import { expect } from '../support/index.js';
import { read, refuses, valueOf } from './read.js';

describe('switches', () => {
  it('are on unless they say otherwise', () => {
    for (const raw of ['', ' ', 'true', 'ON', 'yes', '1', true, 2])
      expect(valueOf(toggle, raw), raw).to.equal(true);
    for (const raw of ['false', 'Off', ' no ', '0', '0.0', '０', false, 0])
      expect(valueOf(toggle, raw), raw).to.equal(false);
  });

  it('follow an input', () => {
    expect(['1', '0', 'off', 'left'].map((box) => valueOf(toggle, 'box', { box }))).to.eql([
      true,
      false,
      false,
      true,
    ]);
  });

  refuses(toggle, [['flase', 'unknown-keyword', 'Did you mean "false"?']]);
});

describe('keywords', () => {
  const wrap = keyword('repeat clamp mirror triangle-strip');
  const show = keywords('wireframe normals axes', 2);

  it('take any case and the GL spellings', () => {
    const spellings = [' Repeat ', 'gl.CLAMP_TO_EDGE', 'GL_MIRRORED_REPEAT', 'TRIANGLE_STRIP', 'ｃｌａｍｐ'];
    expect(spellings.map((raw) => valueOf(wrap, raw))).to.eql([
      'repeat',
      'clamp',
      'mirror',
      'triangle-strip',
      'clamp',
    ]);
  });

  it('follow an input, but win over one', () => {
    expect(read(wrap, 'Mode', { Mode: 'CLAMP' })).to.eql({ value: 'clamp', inputs: ['Mode'] });
    expect(read(wrap, 'repeat', { repeat: 'clamp' })).to.eql({ value: 'repeat', builtIns: ['repeat'] });
    expect(valueOf(wrap, '$repeat', { repeat: 'clamp' })).to.equal('clamp');
  });

  it('double as a switch where asked', () => {
    const controls = keyword('off on capture', 'on');
    const raws = ['', true, 'yes', 1, 'capture', false, 'no', '0', 'box'];
    expect(raws.map((raw) => valueOf(controls, raw, { box: '0' })).join(' ')).to.equal(
      'on on on on capture off off off off',
    );
  });

  it('come in lists', () => {
    expect(valueOf(show, '')).to.eql([]);
    for (const raw of ['axes NORMALS', 'axes,normals,', ['axes', 'normals']])
      expect(valueOf(show, raw)).to.eql(['axes', 'normals']);
    expect(valueOf(show, 'menu', { menu: 'axes, normals' })).to.eql(['axes', 'normals']);
    expect(valueOf(show, 'menu', { menu: '' })).to.eql([]);
  });

  it('are switched in a list by $word', () => {
    expect(valueOf(show, '$wireframe $axes', { wireframe: '1', axes: '0' })).to.eql(['wireframe']);
    expect(valueOf(show, 'axes', { axes: '0' })).to.eql(['axes']);
  });

  refuses(
    wrap,
    [
      ['mirorr', 'unknown-keyword', 'Did you mean "mirror"?'],
      ['', 'unknown-keyword', 'empty'],
      ['“clamp”', 'unknown-keyword', 'curly quotes'],
      ['menu', 'bad-input', 'holds "clmap"'],
    ],
    { menu: 'clmap' },
  );
  refuses(
    show,
    [
      ['axes wire', 'unknown-keyword', 'Did you mean "wireframe"?'],
      ['axes normals wireframe', 'too-many-keywords', 'at most 2'],
      ['box', 'bad-input', 'wireframe, normals or axes'],
    ],
    { box: '1' },
  );
});

describe('text', () => {
  it('is trimmed and otherwise kept', () =>
    expect(valueOf(text, ' Ｂ’s <b>.png\n')).to.equal('Ｂ’s <b>.png'));

  refuses(text, [
    ['“crate.png”', 'curly-quotes', 'straight quotes'],
    ['”my', 'curly-quotes', 'first space'],
  ]);
});

describe('spelling hints', () => {
  const words = ['position', 'rotation', 'sphere', 'line-width', 'up', 'fov'];

  it('finds the nearest word', () => {
    const typed = ['postion', 'shpere', 'lineWidth', 'rot', 'fvo'];
    expect(typed.map((word) => suggest(word, words))).to.eql([
      'position',
      'sphere',
      'line-width',
      'rotation',
      'fov',
    ]);
  });

  it('offers nothing far-fetched', () => {
    for (const word of ['', 'u', 'banana', 'x'.repeat(100000)])
      expect(suggest(word, words)).to.equal(undefined);
  });
});
