# More in-scope orders, model-written and model-labelled after the grammar, without sight of it.
# The format is that of orders.yaml.
scenes:
  desk:
    places: {left_bin: {final: true}, middle_bin: {final: true}, right_bin: {final: true}, pad: {}}
    objects:
      a: {size: large, colour: orange, shape: cube}
      b: {size: small, colour: purple, shape: cylinder}
      c: {size: small, colour: white, shape: cube}
    orders:
      "Kindly deposit the orange cube in the right bin.": a=right_bin
      "Can you please pop the purple one into the middle bin?": b=middle_bin
      "White cube, left bin.": c=left_bin
      "Go ahead and put the cylinder on the pad.": b=pad
      "Let's put the orange block in the left bin.": a=left_bin
      "Now move the white one over to the right bin.": c=right_bin
      "I would like the purple cylinder placed in the left bin.": b=left_bin
      "Make sure the big cube ends up in the middle bin.": a=middle_bin
      "The cylinder should go into the right bin.": b=right_bin
      "The white block needs to be in the middle bin.": c=middle_bin
      "Carry the large cube to the bin on the left.": a=left_bin
      "Bring the small cube to the pad, would you?": c=pad
      "Chuck the purple thing in the rightmost bin.": b=right_bin
      "Transfer the orange object to the bin in the middle.": a=middle_bin
      "Set the white cube down on the pad.": c=pad
      "Pick the orange one up and put it in the left-hand bin.": a=left_bin
      "Fetch the cylinder and leave it in the middle bin.": b=middle_bin
      "In the right bin, put the white cube.": c=right_bin
      "Put the two cubes in the left bin.": a=left_bin c=left_bin
      "All the small ones go in the right bin.": b=right_bin c=right_bin
      "Move whatever is purple to the left bin.": b=left_bin
      "Put anything that isn't a cube in the middle bin.": b=middle_bin
      "Put the cube that is white into the right bin.": c=right_bin
      "Dump the lot in the left bin.": a=left_bin b=left_bin c=left_bin
      "Put all of them in the middle bin.": a=middle_bin b=middle_bin c=middle_bin
      "Everything apart from the orange cube goes in the right bin.": b=right_bin c=right_bin
      "Put all the objects other than the cylinder in the left bin.": a=left_bin c=left_bin
      "Leave the white cube alone and put the others in the right bin.": a=right_bin b=right_bin
      "Don't touch the cylinder. Put the rest in the middle bin.": a=middle_bin c=middle_bin
      "Put the orange cube in the left bin, the white one in the middle bin and the cylinder in the right bin.": a=left_bin c=middle_bin b=right_bin
      "First put the cylinder in the left bin, then put the large cube in the right bin.": b=left_bin a=right_bin
      "Put the white cube in the left bin; after that, move the purple one to the pad.": c=left_bin b=pad
      "Cubes in the left bin, cylinders in the right bin.": a=left_bin c=left_bin b=right_bin
      "Put the orange and white cubes in the middle bin.": a=middle_bin c=middle_bin
      "Put the purple cylinder and the orange cube into the right bin.": a=right_bin b=right_bin
      "Put the white cube in the right bin, not the left one.": c=right_bin
      "Put the biggest object in the middle bin.": a=middle_bin
      "Put the smaller cube in the left bin.": c=left_bin
      "Lift the orange cube.": a=lift
      "Could you weigh the cylinder for me?": b=lift
      "Raise the white block.": c=lift
      "Please clean up the table.": a=bins b=bins c=bins
      "Sort these out.": a=bins b=bins c=bins
      "Bin the purple cylinder.": b=bins
      "Put the cubes away.": a=bins c=bins
      "Put the white cube in any bin.": c=bins
      "PUT THE ORANGE CUBE IN THE LEFT BIN!!!": a=left_bin
      "ok so um put the purple one in the middle bin": b=middle_bin
      "Good morning! Please move the white cube to the right bin.": c=right_bin
      "When you get a chance, put the cylinder in the left bin.": b=left_bin
      "Put the orange cube in the left bin. | Actually, put it in the right bin.": a=right_bin
      "Put the cube in the left bin. | The white one.": c=left_bin
      "Put the cylinder in the left bin. | No, the middle bin.": b=middle_bin
      "Put the cylinder in the left bin. | Do the same with the white cube.": b=left_bin c=left_bin
      "Put the orange cube in the right bin. | And the cylinder too.": a=right_bin b=right_bin
      "Put the white cube in the left bin. | Never mind. | Put the cylinder on the pad.": b=pad
  painted:
    places:
      left_bin: {final: true, colour: yellow}
      middle_bin: {final: true, colour: blue}
      right_bin: {final: true, colour: green}
      pad: {}
    objects:
      a: {size: small, colour: green, shape: cube}
      b: {size: large, colour: green, shape: cylinder}
      c: {size: large, colour: yellow, shape: cube}
      d: {size: small, colour: blue, shape: cylinder, place: pad}
      e: {size: large, colour: pink, label: mug}
    orders:
      "Put the green cube in the yellow bin.": a=left_bin
      "Move the yellow block into the blue box.": c=middle_bin
      "Place the mug in the green container.": e=right_bin
      "Drop both green objects into the blue bin.": a=middle_bin b=middle_bin
      "Put the large green one in the bin that is yellow.": b=left_bin
      "Put the yellow cube in the bin of the same colour.": c=left_bin
      "Put the cylinders in their matching bins.": b=right_bin d=middle_bin
      "Take the blue cylinder off the pad.": d=table
      "Move the object on the pad to the right bin.": d=right_bin
      "Put the blue cylinder back on the table.": d=table
      "Clear the pad.": d=table
      "Take the cylinder from the pad and put it in the yellow bin.": d=left_bin
      "Put every large object except the mug in the middle bin.": b=middle_bin c=middle_bin
      "Put the things that are not green in the left bin.": c=left_bin d=left_bin e=left_bin
      "Move the pink mug to the left bin and the cubes to the right bin.": e=left_bin a=right_bin c=right_bin
      "Can the mug go in the blue bin, please?": e=middle_bin
      "Stow the little green cube in the green bin.": a=right_bin
      "Shift the big cylinder to the centre bin.": b=middle_bin
      "I want all cubes in the yellow bin.": a=left_bin c=left_bin
      "Put the green cube in the left bin and then the other cube in the right bin.": a=left_bin c=right_bin
      "Pick up the mug.": e=lift
      "Try to put the yellow cube in the right bin.": c=right_bin
      "Your job is to put the mug in the left bin.": e=left_bin
      "Help me put the green cylinder into the middle bin.": b=middle_bin
