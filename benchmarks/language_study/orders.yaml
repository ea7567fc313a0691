# In-scope orders, model-written and model-labelled, before the grammar existed.
# An expectation lists the objects that must be handled; every other object must be left alone.
# A target is a place, `bins` (any final place), `table`, or `lift` (raised and set down).
# " | " separates utterances that follow one another.
scenes:
  three:
    places: {left_bin: {final: true}, middle_bin: {final: true}, right_bin: {final: true}, pad: {}}
    objects:
      a: {size: small, colour: red, shape: cube}
      b: {size: large, colour: green, shape: cylinder}
      c: {size: small, colour: blue, shape: cylinder}
    orders:
      "Put the small red cube in the left bin.": a=left_bin
      "put the red cube into the middle bin": a=middle_bin
      "Please place the green cylinder in the right bin.": b=right_bin
      "Could you move the blue cylinder to the left bin?": c=left_bin
      "Can you drop the red block in the middle bin please": a=middle_bin
      "Would you mind putting the green one in the left bin?": b=left_bin
      "Pick up the red cube and drop it in the right bin.": a=right_bin
      "grab the blue one and stick it in the middle box": c=middle_bin
      "Take the cube and put it on the pad.": a=pad
      "I need the green cylinder in the left bin.": b=left_bin
      "I'd like you to put the red cube in the centre bin.": a=middle_bin
      "I want the blue thing moved to the right container": c=right_bin
      "Hey robot, toss the cube in the left bin, thanks!": a=left_bin
      "red cube to the left bin": a=left_bin
      "The red cube goes in the right bin, please.": a=right_bin
      "Get rid of the blue cylinder.": c=bins
      "Throw away the green one.": b=bins
      "Sort the blocks into the bins.": a=bins b=bins c=bins
      "Put everything away.": a=bins b=bins c=bins
      "Tidy up, please.": a=bins b=bins c=bins
      "Clear the table.": a=bins b=bins c=bins
      "Put the red cube where it belongs.": a=bins
      "Put each object in the correct bin.": a=bins b=bins c=bins
      "Put the cylinders in the right bin.": b=right_bin c=right_bin
      "Put both cylinders in the middle bin": b=middle_bin c=middle_bin
      "Move everything except the cube to the left bin.": b=left_bin c=left_bin
      "Put everything but the green cylinder in the right bin": a=right_bin c=right_bin
      "Put the cube in the left bin and the rest in the right bin.": a=left_bin b=right_bin c=right_bin
      "Put the green one in the middle bin, then put the others in the left one.": b=middle_bin a=left_bin c=left_bin
      "Put the red cube and the blue cylinder in the left bin.": a=left_bin c=left_bin
      "First put the cube in the left bin, and after that move the green cylinder to the pad.": a=left_bin b=pad
      "Pick up the red cube.": a=lift
      "Weigh the green cylinder.": b=lift
      "Lift the blue one for me, would you?": c=lift
      "Check how heavy the red cube is.": a=lift
      "Put the biggest object in the middle bin.": b=middle_bin
      "Put the big one in the bin on the left.": b=left_bin
      "Place the little cylinder inside the rightmost bin.": c=right_bin
      "put the cube in the left-hand bin": a=left_bin
      "Put the red cube in the left bin. | Actually, put it in the right bin instead.": a=right_bin
      "Put the red cube in the left bin, no wait, the middle bin.": a=middle_bin
      "Don't touch the green cylinder, but put everything else in the left bin.": a=left_bin c=left_bin
      "Leave the cube alone and sort the rest.": b=bins c=bins
      "Bring the blue cylinder over to the pad": c=pad
      "Set the red block down on the pad.": a=pad
      "Go ahead and put the green block in the middle bin.": b=middle_bin
      "Let's get the red cube into the left bin.": a=left_bin
      "Make sure the blue cylinder ends up in the right bin.": c=right_bin
      "PUT THE RED CUBE IN THE LEFT BIN!!!": a=left_bin
      "pls put red cube in left bin": a=left_bin
      "Fetch the green cylinder and place it in the right bin": b=right_bin
      "Put the object that is red in the middle bin.": a=middle_bin
      "Put anything that isn't blue in the left bin.": a=left_bin b=left_bin
      "Put the cylinder in the left bin. | The blue one.": c=left_bin
      "Put the cube in the bin. | the middle one": a=middle_bin
      "In the left bin, put the red cube.": a=left_bin
      "The green cylinder needs to go in the left bin.": b=left_bin
      "Do me a favour and chuck the red cube in the right bin.": a=right_bin
      "When you get a chance, move the blue block to the middle bin.": c=middle_bin
      "Transfer the red cube from the table to the left bin.": a=left_bin
      "Carefully put the green cylinder on top of the pad.": b=pad
      "Pick the cube up and put it in the bin in the middle.": a=middle_bin
      "Put all three in the left bin.": a=left_bin b=left_bin c=left_bin
      "It would be great if you could put the red cube in the left bin.": a=left_bin
      "Pop the round blue one in the left bin.": c=left_bin
  six:
    places: {left_bin: {final: true}, middle_bin: {final: true}, right_bin: {final: true}, pad: {}}
    objects:
      a: {size: small, colour: red, shape: cube}
      b: {size: large, colour: red, shape: cube}
      c: {size: small, colour: green, shape: cylinder}
      d: {size: large, colour: blue, shape: cylinder}
      e: {size: small, colour: yellow, shape: cube}
      f: {size: large, colour: green, shape: cube}
    orders:
      "Put all the red blocks in the left bin.": a=left_bin b=left_bin
      "Put all of the green things into the right bin": c=right_bin f=right_bin
      "Move every cylinder to the middle bin.": c=middle_bin d=middle_bin
      "put the red ones in the left bin and the green ones in the right bin": a=left_bin b=left_bin c=right_bin f=right_bin
      "Cubes in the left bin, cylinders in the right bin, please.": a=left_bin b=left_bin e=left_bin f=left_bin c=right_bin d=right_bin
      "Put the small red cube in the left bin and the large one in the middle bin.": a=left_bin b=middle_bin
      "Put the larger red cube in the right bin.": b=right_bin
      "Put the smaller of the red cubes on the pad.": a=pad
      "Put all the cubes except the red ones in the middle bin.": e=middle_bin f=middle_bin
      "Put all cubes in the left bin except the yellow one.": a=left_bin b=left_bin f=left_bin
      "Put everything apart from the cylinders in the left bin.": a=left_bin b=left_bin e=left_bin f=left_bin
      "Everything other than the cubes should go in the right bin.": c=right_bin d=right_bin
      "Put the blue and yellow blocks in the left bin.": d=left_bin e=left_bin
      "Put the red, yellow and blue objects in the middle bin.": a=middle_bin b=middle_bin d=middle_bin e=middle_bin
      "Put anything red or blue in the right bin": a=right_bin b=right_bin d=right_bin
      "Put the blocks that are not green in the left bin.": a=left_bin b=left_bin d=left_bin e=left_bin
      "Put the non-red cubes in the right bin.": e=right_bin f=right_bin
      "Put the small objects in the left bin and the big ones in the right.": a=left_bin c=left_bin e=left_bin b=right_bin d=right_bin f=right_bin
      "Could you please gather up all the cylinders and put them in the middle bin?": c=middle_bin d=middle_bin
      "Take the two red cubes and drop them into the left container.": a=left_bin b=left_bin
      "Sort the cubes but leave the cylinders where they are.": a=bins b=bins e=bins f=bins
      "Sort everything except for the yellow cube.": a=bins b=bins c=bins d=bins f=bins
      "Sort only the green ones.": c=bins f=bins
      "Just put the yellow one in the left bin.": e=left_bin
      "Put the yellow cube in the left bin; put the blue cylinder in the right bin.": e=left_bin d=right_bin
      "Put the yellow cube in the left bin. Then the blue cylinder in the middle bin.": e=left_bin d=middle_bin
      "Put the yellow cube in the left bin and the blue cylinder too.": e=left_bin d=left_bin
      "Put the yellow cube in the left bin. | Put the blue cylinder there as well.": e=left_bin d=left_bin
      "Put the yellow cube in the right bin and put the green cube in the same bin.": e=right_bin f=right_bin
      "Put the red cube in the left bin. | The small one.": a=left_bin
      "Put the green block in the middle bin. | I mean the cylinder": c=middle_bin
      "Put everything in the left bin. | Actually, put the blue cylinder in the right bin.": a=left_bin b=left_bin c=left_bin e=left_bin f=left_bin d=right_bin
      "Put the cylinders in the left bin but not the blue one.": c=left_bin
      "I need all the large blocks put in the right bin.": b=right_bin d=right_bin f=right_bin
      "We need to get the cylinders into the left bin.": c=left_bin d=left_bin
      "Get the red stuff into the middle bin": a=middle_bin b=middle_bin
      "Dump the whole lot in the middle bin.": a=middle_bin b=middle_bin c=middle_bin d=middle_bin e=middle_bin f=middle_bin
      "Put them all in the right bin.": a=right_bin b=right_bin c=right_bin d=right_bin e=right_bin f=right_bin
      "Get rid of all the red ones": a=bins b=bins
      "Weigh all the cylinders.": c=lift d=lift
      "Find the yellow cube and put it in the left bin.": e=left_bin
      "Can you put the yellow cube away?": e=bins
      "Your job is to sort the blocks.": a=bins b=bins c=bins d=bins e=bins f=bins
      "Start sorting.": a=bins b=bins c=bins d=bins e=bins f=bins
      "Work out which bin each block belongs in and put it there.": a=bins b=bins c=bins d=bins e=bins f=bins
      "If it's a cylinder, put it in the left bin.": c=left_bin d=left_bin
      "From now on, put the red blocks in the left bin.": a=left_bin b=left_bin
      "Whenever you see a yellow cube, put it in the right bin.": e=right_bin
      "Always put cylinders in the middle bin.": c=middle_bin d=middle_bin
      "Fill the left bin with the green blocks.": c=left_bin f=left_bin
      "How about putting the yellow cube in the middle bin?": e=middle_bin
      "ok now move the big green cube to the left bin thx": f=left_bin
      "Put the yellow cube, the green cube and the blue cylinder into the right bin.": e=right_bin f=right_bin d=right_bin
      "Put the cube that's yellow in the center bin": e=middle_bin
      "Put the yellow cube in the left bin, not the right one.": e=left_bin
  painted:
    places:
      left_bin: {final: true, colour: red}
      middle_bin: {final: true, colour: green}
      right_bin: {final: true, colour: blue}
      pad: {}
    objects:
      a: {size: small, colour: red, shape: cube}
      b: {size: large, colour: blue, shape: cylinder}
      c: {size: small, colour: green, shape: cube}
      d: {size: large, colour: red, shape: cylinder}
    orders:
      "Put the green cube in the red bin.": c=left_bin
      "Put the blue cylinder in the green box.": b=middle_bin
      "Drop the red cube into the blue one.": a=right_bin
      "put the red blocks in the blue container": a=right_bin d=right_bin
      "Sort by colour.": a=left_bin b=right_bin c=middle_bin d=left_bin
      "Sort the blocks by color, please": a=left_bin b=right_bin c=middle_bin d=left_bin
      "Put each block into the bin of its own colour.": a=left_bin b=right_bin c=middle_bin d=left_bin
      "Put every object in the bin with the same color.": a=left_bin b=right_bin c=middle_bin d=left_bin
      "Put the cubes in their matching bins.": a=left_bin c=middle_bin
      "Put the blue cylinder in the bin that matches its colour.": b=right_bin
      "Match each block to the bin of the same colour.": a=left_bin b=right_bin c=middle_bin d=left_bin
      "Sort the cylinders according to their colour.": b=right_bin d=left_bin
      "Put the green cube in the bin that is blue.": c=right_bin
      "Put the cubes in the green bin and the cylinders in the red bin.": a=middle_bin c=middle_bin b=left_bin d=left_bin
      "Move the red cylinder to the green bin and everything else to the blue bin.": d=middle_bin a=right_bin b=right_bin c=right_bin
      "I want all the cubes in the red bin.": a=left_bin c=left_bin
      "Would you be so kind as to place the green cube in the blue bin?": c=right_bin
      "the blue cylinder should be in the red bin": b=left_bin
      "Send the green block to the red bin.": c=left_bin
      "Put the green-coloured cube in the red-coloured bin.": c=left_bin
  kitchen:
    places: {tray: {}, sink: {final: true}, recycling_bin: {final: true}}
    objects:
      a: {colour: white, label: mug}
      b: {colour: green, label: bottle}
      c: {colour: yellow, label: sponge}
      d: {colour: blue, label: mug}
      e: {colour: red, label: soup can}
    orders:
      "Put the bottle in the recycling bin.": b=recycling_bin
      "Put the mugs in the sink.": a=sink d=sink
      "Could you pop the white mug on the tray?": a=tray
      "Move the sponge onto the tray and the bottle into the recycling.": c=tray b=recycling_bin
      "Put the soup can in the recycling bin": e=recycling_bin
      "Put everything except the mugs on the tray.": b=tray c=tray e=tray
      "Take the blue mug to the sink.": d=sink
      "I need both mugs on the tray.": a=tray d=tray
      "Pick up the sponge and leave it in the sink.": c=sink
      "How heavy is the bottle? Lift it and see.": b=lift
      "Put the mug in the sink. | the white one please": a=sink
      "Carry the bottle and the soup can over to the recycling bin.": b=recycling_bin e=recycling_bin
      "Put the yellow thing in the sink.": c=sink
      "Stick the sponge in the sink for me": c=sink
      "Mugs into the sink, everything else on the tray.": a=sink d=sink b=tray c=tray e=tray
  underway:
    places: {left_bin: {final: true}, middle_bin: {final: true}, right_bin: {final: true}, pad: {}}
    objects:
      a: {size: small, colour: red, shape: cube, place: left_bin}
      b: {size: small, colour: green, shape: cylinder, place: pad}
      c: {size: large, colour: blue, shape: cube}
      d: {size: large, colour: red, shape: cylinder}
    orders:
      "Put the remaining blocks in the right bin.": b=right_bin c=right_bin d=right_bin
      "Take the green cylinder off the pad.": b=table
      "Put the green cylinder back on the table.": b=table
      "Move the block on the pad to the middle bin.": b=middle_bin
      "Put whatever is on the pad in the left bin.": b=left_bin
      "Clear the pad.": b=table
      "Put the red one in the right bin.": d=right_bin
      "Put the blue cube in the same bin as the red cube.": c=left_bin
      "Put the blue cube with the red cube.": c=left_bin
      "Finish sorting the blocks.": b=bins c=bins d=bins
      "Put the cubes in the middle bin.": c=middle_bin
      "Put everything on the table into the right bin.": c=right_bin d=right_bin
      "Remove the cylinder from the pad and put it in the right bin.": b=right_bin
      "Move the green cylinder from the pad to the left bin.": b=left_bin
      "Put what's left in the middle bin.": b=middle_bin c=middle_bin d=middle_bin
