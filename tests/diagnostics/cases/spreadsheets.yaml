bad_table:
  no header:
    game/rulebook.yaml: &imports |
      imports: {feat: {from: feats.csv}}
    game/feats.csv: |
      Feint,2
  an open quote:
    game/rulebook.yaml: *imports
    game/feats.csv: |
      name,text
      Feint,"A false move
      Lunge,A long step
  a comma without quotes:
    game/rulebook.yaml: *imports
    game/feats.csv: |
      name,text
      Feint,A false move, and a true one
  a header that was sorted with its rows:
    game/rulebook.yaml: *imports
    game/feats.csv: |
      Feint,2
      Name,Cost
      Sweep,3
  no workbook:
    game/rulebook.yaml: |
      imports: {feat: {from: feats.xlsx}}
    game/feats.xlsx: |
      name,cost
bad_cell:
  a date, an error, a percentage and a number with two readings:
    game/rulebook.yaml: *imports
    game/feats.csv: |
      name,cost,requires
      Feint,02-Jan
      Lunge,#REF!
      Sweep,50%
      Flurry,"1,000"
      Counter,1,feint and flurry
unknown_key:
  a column:
    game/rulebook.yaml: *imports
    game/feats.csv: |
      Name,Cots,Remarks
      Feint,2,too cheap
unknown_id:
  in a formula in a cell:
    game/rulebook.yaml: *imports
    game/feats.csv: |
      name,text,bonuses
      Feint,"Two
      lines","[{add: 1,
        to: skills.stelth}]"
bad_encoding:
  a CSV file in a legacy code page:
    game/rulebook.yaml: *imports
    game/feats.csv: !!binary bmFtZSxjb3N0CkZlaW50LDEKVG91Y2jpLDIK
duplicate_id:
  a row and an entry in YAML:
    game/rulebook.yaml: *imports
    game/feats.csv: |
      name
      Parry
stray_file:
  a spreadsheet that is not imported:
    game/feats.csv: |
      name
