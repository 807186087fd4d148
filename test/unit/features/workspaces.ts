import { createIdenticalFiles } from '../../support/temp-directory.ts';

export const BOOKS = {
  ...createIdenticalFiles(
    6,
    '<book id="1"><title>A</title><author role="a"><name>B</name></author><tag/><tag/></book>',
    'a',
  ),
  ...createIdenticalFiles(
    4,
    '<book id="1" lang="en"><title>A</title><author role="a"><name>B</name><born>1</born></author></book>',
    'b',
  ),
};

/** `@type` decides the children of `<shape>`. */
export const SHAPES = createIdenticalFiles(
  20,
  '<drawing><shape type="circle"><color/><radius/></shape><shape type="box"><color/><width/><height/></shape></drawing>',
);
